"""How cover and vehicles read on the tracker."""

from collections.abc import Iterator

from rules.combat.fighting import Fixture, Readout
from rules.combat.scene import Scene
from rules.dark_heresy.core.pieces import Cover, Piece, Shelter, audience_of, pieces, shelter_of, users_of
from rules.dark_heresy.profile import COVERS
from rules.profiles import one_line
from rules.sheet import Sheet


def readouts(scene: Scene, sheet: Sheet) -> Iterator[Readout]:
    if shelter := shelter_of(scene, sheet):
        text = f"{whereabouts(shelter)}: {exposure(shelter)}"
        yield Readout(text, public=True, exposed=shelter.exposed)


def fixtures(scene: Scene) -> Iterator[Fixture]:
    for piece in pieces(scene):
        users = tuple(each.id for each in users_of(scene, piece))
        kind = "cover" if isinstance(piece, Cover) else "vehicle"
        yield Fixture(piece.id, kind, piece.name, describe(piece), users, audience_of(scene, piece))


def whereabouts(shelter: Shelter) -> str:
    piece = shelter.piece
    return f"Behind {piece.name} ({piece.armour})" if isinstance(piece, Cover) else f"Aboard {piece.name}"


def exposure(shelter: Shelter) -> str:
    return f"{COVERS.show(list(shelter.exposed)) or 'nothing'} exposed"


def describe(piece: Piece) -> str:
    if isinstance(piece, Cover):
        return one_line(
            f"{piece.weight.capitalize()} cover", f"armour {piece.armour}", f"+{piece.evasion} to evade"
        )
    return one_line(
        f"{'Enclosed' if piece.enclosed else 'Open'} {'aircraft' if piece.aircraft else 'vehicle'}",
        f"size {piece.size}",
        "armour {front} front, {side} side, {rear} rear".format_map(piece.armour),
        piece.damage and f"{piece.damage} damage",
    )
