"""What cover or a vehicle does to an attack.

An attack's form includes `ANGLE_FIELDS`, less `angle_skips`. `angle_of` gives the answers as a JSON object,
to be carried through prompts and handed back here as `angle`.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.dark_heresy.chapter import hooks
from rules.dark_heresy.core.pieces import Cover, Piece, Shelter, Vehicle, audience_of, keep, shelter_of
from rules.dark_heresy.stats import LOCATIONS
from rules.fields import Choice, Flag, Mark, labelled
from rules.modifiers import Term
from rules.sheet import Sheet

Angle = Mapping[str, Any] | None

# A miss by this many degrees or fewer hits the cover.
NEAR_MISS = 3

COVER_IN_MELEE = Flag(
    "cover_in_melee",
    "Cover counts in melee",
    True,
    mark=Mark.SETTING,
    help="Turn it off to ignore the armour and evasion bonus of cover against melee attacks.",
)
_BARRIERS = {
    "low_wall": ("right_leg", "left_leg"),
    "left_corner": ("left_arm", "left_leg"),
    "right_corner": ("right_arm", "right_leg"),
    "high_wall": ("body", "right_leg", "left_leg"),
}
FLANKING = Flag("flanking", "Round the side of their cover")
BARRIER = Choice(
    "barrier",
    "Their cover protects",
    "low_wall",
    options={
        "low_wall": "Legs",
        "left_corner": "Left arm and leg",
        "right_corner": "Right arm and leg",
        "high_wall": "Body and legs",
    },
)
FACING = Choice("facing", "Side of the vehicle", "side", options=labelled("front", "side", "rear"))
SAME_SIDE = Flag("same_side_of_cover", "The target is on this side of my cover")
ANGLE_FIELDS = (FLANKING, BARRIER, FACING, SAME_SIDE)


def angle_skips(play: Play, target: Sheet | None, *, melee: bool) -> set[str]:
    """Those of `ANGLE_FIELDS` that need not be asked."""
    shelter = _in_the_way(play.scene, target, melee, None) if target else None
    piece = shelter.piece if shelter else None
    asked = {
        FLANKING.key: piece is not None,
        BARRIER.key: isinstance(piece, Cover) and melee and not play[FLANKING.key],
        FACING.key: isinstance(piece, Vehicle) and not play[FLANKING.key],
        SAME_SIDE.key: must_attack_blind(play.scene, play.actor),
    }
    return {key for key, matters in asked.items() if not matters}


def angle_of(play: Play) -> dict[str, Any]:
    return {each.key: play[each.key] for each in ANGLE_FIELDS if play[each.key]}


def must_attack_blind(scene: Scene, sheet: Sheet, angle: Angle = None) -> bool:
    """Whether this attacker is in full cover, with the target beyond it."""
    shelter = shelter_of(scene, sheet)
    behind = shelter is not None and shelter.full and isinstance(shelter.piece, Cover)
    return behind and not (angle or {}).get(SAME_SIDE.key)


def evasion_terms(scene: Scene, sheet: Sheet, *, melee: bool, angle: Angle = None) -> list[Term]:
    cover = _cover(scene, sheet, melee, angle)
    return [Term(f"{cover.weight} cover", cover.evasion)] if cover else []


def catches_miss(scene: Scene, target: Sheet, degrees: int, *, melee: bool, angle: Angle = None) -> bool:
    """Whether a miss by these degrees hits cover that can still be worn down. If so, roll and `batter`."""
    cover = _cover(scene, target, melee, angle)
    return degrees <= NEAR_MISS and cover is not None and cover.armour > 0


def soak(
    play: Play,
    target: Sheet,
    location: str,
    damage: int,
    penetration: int = 0,
    *,
    melee: bool,
    angle: Angle = None,
    attacker: Sheet | None = None,
    wears: bool = True,
    just_lost: int = 0,
) -> int:
    """The damage that gets through to the target's own armour, against which penetration counts afresh.

    The `attacker` is for the chapters' screens: a dome does not stop someone who is inside it.
    A blast is soaked with `wears` off, since `batter` deals with what it does to the cover. Armour that
    the cover has `just_lost` to the same blast still counts.
    """
    for screen in hooks(play.scene).screens:
        damage = screen(play, target, attacker, damage, penetration)
    shelter = _in_the_way(play.scene, target, melee, angle)
    if not shelter or location not in _protected(shelter, melee, angle):
        return damage
    piece = shelter.piece
    stopped = min(damage, max(0, _armour(piece, angle) + just_lost - penetration))
    play.announce(
        f"{piece.name} covers {target}’s {LOCATIONS[location].lower()}, and stops {stopped}.",
        rule="cover" if isinstance(piece, Cover) else "vehicles",
    )
    if wears and isinstance(piece, Cover):
        strike_piece(play, piece, damage)
    return damage - stopped


def batter(
    play: Play, target: Sheet, damage: int, penetration: int = 0, *, blast: bool = False, angle: Angle = None
) -> None:
    """A near miss or a blast lands on whatever shelters the target. Only a blast harms a vehicle."""
    shelter = shelter_of(play.scene, target)
    if shelter and (blast or isinstance(shelter.piece, Cover)):
        strike_piece(play, shelter.piece, damage, penetration, angle)


def strike_piece(play: Play, piece: Piece, damage: int, penetration: int = 0, angle: Angle = None) -> None:
    if isinstance(piece, Vehicle):
        taken = max(0, damage - max(0, _armour(piece, angle) - penetration))
        keep(play, replace(piece, damage=piece.damage + taken))
        news, rule = f"{piece.name} takes {taken} damage.", "vehicles"
    elif damage > piece.armour > 0:
        keep(play, replace(piece, armour=piece.armour - 1))
        news, rule = f"{piece.name}: armour worn from {piece.armour} to {piece.armour - 1}.", "cover_wear"
    else:
        news, rule = f"{piece.name}: armour stays at {piece.armour}.", "cover_wear"
    play.say(news, audience_of(play.scene, piece), rule=rule)


def _in_the_way(scene: Scene, target: Sheet, melee: bool, angle: Angle) -> Shelter | None:
    ignored = (angle or {}).get(FLANKING.key) or (melee and not scene.system.settings[COVER_IN_MELEE.key])
    return None if ignored else shelter_of(scene, target)


def _cover(scene: Scene, target: Sheet, melee: bool, angle: Angle) -> Cover | None:
    shelter = _in_the_way(scene, target, melee, angle)
    return shelter.piece if shelter and isinstance(shelter.piece, Cover) else None


def _protected(shelter: Shelter, melee: bool, angle: Angle) -> tuple[str, ...]:
    if melee and isinstance(shelter.piece, Cover):
        return _BARRIERS[(angle or {}).get(BARRIER.key, BARRIER.default)]
    return shelter.covered


def _armour(piece: Piece, angle: Angle) -> int:
    if isinstance(piece, Cover):
        return piece.armour
    return piece.armour[(angle or {}).get(FACING.key, FACING.default)]
