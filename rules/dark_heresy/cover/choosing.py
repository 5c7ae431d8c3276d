"""Inputs that name a piece of cover or a vehicle, or describe a new one."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.audience import EVERYONE
from rules.combat.actions import MORE
from rules.combat.inputs import Pick
from rules.combat.play import Play
from rules.dark_heresy.core.pieces import Cover, Piece, Vehicle, audience_of, next_id, piece_named, pieces
from rules.data import game_data
from rules.fields import Choice, Text, Whole, labelled
from rules.sheet import Sheet

MOST_PIECES = 40
MATERIALS = game_data("dark_heresy", "materials")
MATERIAL = Choice(
    "material",
    "Made of",
    "planks",
    options={key: f"{each['name']} ({each['armour']})" for key, each in MATERIALS.items()},
)
NEW_COVER = (
    MATERIAL,
    Choice(
        "weight",
        "Bulk",
        "light",
        options=labelled("light", "heavy"),
        help="A table or a car is light; a wall or a lorry is heavy.",
    ),
    Text("name", "Name", max_length=40, group=MORE),
    Whole("armour", "Armour, if not the material’s", high=99, group=MORE),
)


def in_sight(play: Play, *kinds: type[Piece]) -> list[Piece]:
    found = (each for each in pieces(play.scene) if isinstance(each, kinds))
    return [each for each in found if play.runner.is_gm or audience_of(play.scene, each) == EVERYONE]


def a_piece(key: str, label: str, *kinds: type[Piece], also: Mapping[str, str] | None = None) -> Pick:
    def options(play: Play) -> dict[str, str]:
        return {each.id: each.name for each in in_sight(play, *kinds)} | dict(also or {})

    return Pick(key, label, options=options, required=True)


def chosen(play: Play, key: str) -> Piece:
    piece = piece_named(play.scene, play[key])
    assert piece
    return piece


def nothing_there(play: Play) -> str:
    return "" if in_sight(play, Cover, Vehicle) else "This encounter has no cover or vehicles."


def no_encounter(play: Play) -> str:
    return "" if play.scene.running else "Cover and vehicles belong to an encounter, so start one first."


def usual_weight(play: Play) -> dict[str, Any]:
    return {"weight": MATERIALS[play[MATERIAL.key] or MATERIAL.default]["weight"]}


def is_secret(play: Play, users: Sequence[Sheet]) -> bool:
    """Whether a new piece would give away those who bring it in."""
    return play.runner.secret or (bool(users) and all(each.hidden for each in users))


def new_cover(play: Play, *, secret: bool) -> Cover:
    """As `NEW_COVER` describes it."""
    material = MATERIALS[play[MATERIAL.key]]
    armour = material["armour"] if play["armour"] is None else play["armour"]
    name = free_name(play, play["name"] or material["name"])
    return Cover(next_id(play.scene, "cover"), name, armour, play["weight"] == "heavy", secret)


def free_name(play: Play, name: str) -> str:
    """For a new piece: numbered, if another already has that name."""
    present = in_sight(play, Cover, Vehicle)
    play.forbid(f"An encounter holds {MOST_PIECES} pieces at most." if len(present) >= MOST_PIECES else "")
    taken = {each.name for each in present}
    names = (name, *(f"{name} {number}" for number in range(2, len(taken) + 2)))
    return next(each for each in names if each not in taken)
