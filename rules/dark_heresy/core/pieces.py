"""The encounter's cover and vehicles, which belong to the table, and who is using them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from rules.audience import EVERYONE, GM_ONLY, Audience
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.dark_heresy.costs import BRACED
from rules.dark_heresy.stats import AVERAGE_SIZE, LOCATIONS
from rules.effects import EndCondition, Remember
from rules.sheet import Sheet

ARMS_AND_HEAD = ("head", "right_arm", "left_arm")
_SPOT = "cover"


@dataclass(frozen=True)
class Cover:
    id: str
    name: str
    armour: int
    heavy: bool = False
    # Put there by someone hidden, so that listing it would give them away.
    secret: bool = False

    @property
    def evasion(self) -> int:
        return 20 if self.heavy else 10

    @property
    def weight(self) -> str:
        return "heavy" if self.heavy else "light"


@dataclass(frozen=True)
class Vehicle:
    id: str
    name: str
    # By facing.
    armour: Mapping[str, int] = field(default_factory=dict)
    size: int = AVERAGE_SIZE
    aircraft: bool = False
    enclosed: bool = False
    damage: int = 0
    secret: bool = False


Piece = Cover | Vehicle
_KINDS: dict[str, type[Piece]] = {"cover": Cover, "vehicle": Vehicle}


@dataclass(frozen=True)
class Shelter:
    """Where someone is: behind cover, or aboard a vehicle."""

    piece: Piece
    full: bool = False
    # What shows whenever they are not in full cover.
    showing: tuple[str, ...] = ARMS_AND_HEAD

    @property
    def exposed(self) -> tuple[str, ...]:
        return () if self.full else self.showing

    @property
    def covered(self) -> tuple[str, ...]:
        return tuple(each for each in LOCATIONS if each not in self.exposed)


def pieces(scene: Scene) -> list[Piece]:
    """Cover and then vehicles, each in the order in which they came."""
    keys = (key for owner, key in scene.facts if owner is None)
    found = (piece for key in keys if (piece := piece_named(scene, key)))
    return sorted(found, key=lambda piece: (isinstance(piece, Vehicle), _number(piece)))


def piece_named(scene: Scene, piece_id: str) -> Piece | None:
    kind, kept = _KINDS.get(piece_id.partition("-")[0]), scene.recall(None, piece_id)
    return kind(**kept) if kind and kept else None


def next_id(scene: Scene, kind: str) -> str:
    return f"{kind}-{max(map(_number, pieces(scene)), default=0) + 1}"


def keep(play: Play, piece: Piece) -> None:
    play.do(Remember(None, piece.id, asdict(piece)))


def discard(play: Play, piece: Piece) -> None:
    for sheet in users_of(play.scene, piece):
        step_out(play, sheet)
    play.do(Remember(None, piece.id, None))


def shelter_of(scene: Scene, sheet: Sheet) -> Shelter | None:
    spot: dict[str, Any] | None = scene.recall(sheet, _SPOT)
    if spot and (piece := piece_named(scene, spot["piece"])):
        return Shelter(piece, spot["full"], tuple(spot["showing"]))
    return None


def users_of(scene: Scene, piece: Piece) -> list[Sheet]:
    return [each for each in scene.sheets.values() if scene.recall(each, _SPOT, {}).get("piece") == piece.id]


def audience_of(scene: Scene, piece: Piece) -> Audience:
    """Who may know that it is there."""
    seen = not piece.secret or any(not each.hidden for each in users_of(scene, piece))
    return EVERYONE if seen else GM_ONLY


def step_in(play: Play, sheet: Sheet, shelter: Shelter) -> None:
    spot = {"piece": shelter.piece.id, "full": shelter.full, "showing": list(shelter.showing)}
    play.do(Remember(sheet.id, _SPOT, spot))


def step_out(play: Play, sheet: Sheet) -> None:
    """For anything that takes them away from their cover, out of their vehicle, or off their footing."""
    unbrace(play, sheet)
    if shelter := shelter_of(play.scene, sheet):
        play.do(Remember(sheet.id, _SPOT, None))
        if shelter.piece.secret and not sheet.hidden:
            keep(play, replace(shelter.piece, secret=False))
        play.announce(f"{sheet} leaves {shelter.piece.name}.", rule="cover")


def unbrace(play: Play, sheet: Sheet) -> None:
    if play.now(sheet).has_condition(BRACED):
        play.do(EndCondition(sheet.id, BRACED))


def _number(piece: Piece) -> int:
    return int(piece.id.partition("-")[2])
