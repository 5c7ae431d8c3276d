"""What every attack's form asks about its target, and the strike that the answers make."""

from collections.abc import Iterator
from dataclasses import replace

from rules.combat.actions import MORE
from rules.combat.inputs import someone
from rules.combat.play import Play
from rules.combat.targets import likeliest_of
from rules.dark_heresy.attacks.impacts import EXTRAS, extras_of
from rules.dark_heresy.attacks.ranges import METRES, RANGE, chosen_band
from rules.dark_heresy.core.pairs import are_engaged, seen_opponents
from rules.dark_heresy.core.weapons import chosen_weapon, is_melee
from rules.dark_heresy.cover.shelter import ANGLE_FIELDS, angle_of, angle_skips
from rules.dark_heresy.strike import Strike
from rules.sheet import Sheet


def is_bystander(play: Play, sheet: Sheet) -> bool:
    return sheet.id not in (play.actor.id, play["target"])


TARGET = someone("target", "Target")
CAUGHT = someone("caught", "Also in the blast", is_bystander, required=False, many=True)
IN_THE_WAY = replace(someone("in_the_way", "Directly in between", is_bystander, required=False), group=MORE)
SIGHTING = (RANGE, *ANGLE_FIELDS, CAUGHT, METRES, IN_THE_WAY, *EXTRAS)


def sighting_skips(play: Play) -> Iterator[str]:
    weapon, target = chosen_weapon(play), play.who("target") if play["target"] else None
    yield from angle_skips(play, target, melee=is_melee(weapon))
    if is_melee(weapon) or (target and are_engaged(play.scene, play.actor, target)):
        yield from (RANGE.key, METRES.key)
    if not weapon.profile.get("blast"):
        yield CAUGHT.key
    if "damage" not in weapon.profile:
        yield from (each.key for each in EXTRAS)


def likeliest_target(play: Play) -> str | None:
    """Whoever they are fighting or last attacked, or else the only enemy who stands."""
    enemies = [each for each in play.scene.fighters if each.side != play.actor.side]
    near = [each for each in seen_opponents(play) if each in enemies]
    return likeliest_of(play, near or enemies)


def sighted(play: Play, mode: str) -> Strike:
    return Strike(
        play.actor.id,
        play["target"],
        chosen_weapon(play),
        mode,
        band=chosen_band(play),
        in_the_way=play[IN_THE_WAY.key] or "",
        caught=tuple(play[CAUGHT.key] or ()),
        angle=angle_of(play),
        extras=extras_of(play),
    )
