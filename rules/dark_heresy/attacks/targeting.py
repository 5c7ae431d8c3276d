"""What every attack's form asks about its target, and the strike that the answers make."""

from collections.abc import Iterator
from dataclasses import replace

from rules.combat.actions import MORE
from rules.combat.inputs import Pick, someone
from rules.combat.play import Play
from rules.combat.targets import likeliest_of
from rules.dark_heresy.attacks.blasts import may_blast
from rules.dark_heresy.attacks.impacts import EXTRAS, extras_of
from rules.dark_heresy.attacks.ranges import METRES, POINT_BLANK, RANGE, chosen_band
from rules.dark_heresy.attacks.switches import (
    USING,
    as_fired,
    chosen_weapons,
    shooting_with,
    switch_skips,
    switched_on,
)
from rules.dark_heresy.core.pairs import are_engaged, seen_opponents
from rules.dark_heresy.core.weapons import BARE_HANDS, chosen_weapon, is_melee
from rules.dark_heresy.cover.shelter import ANGLE_FIELDS, angle_of, angle_skips
from rules.dark_heresy.strike import Strike
from rules.fields import Flag
from rules.gear import Gear
from rules.sheet import Sheet


def is_bystander(play: Play, sheet: Sheet) -> bool:
    return sheet.id not in (play.actor.id, play["target"])


def _same_weapon(play: Play) -> dict[str, str]:
    weapon = play.actor.item(play.carried.get("weapon", "")) or BARE_HANDS
    return {weapon.id: weapon.name}


TARGET = someone("target", "Target")
CAUGHT = someone("caught", "Also in the blast", is_bystander, required=False, many=True)
IN_THE_WAY = replace(someone("in_the_way", "Directly in between", is_bystander, required=False), group=MORE)
DARKNESS = Flag("darkness", "In darkness", group=MORE, help="−20 in melee, and −30 at range.")
NEARBY = replace(
    someone(
        "nearby",
        "Further hits go to",
        is_bystander,
        required=False,
        many=True,
        help="They are within 2 m of the target. The hits are dealt out in turn, starting with the target.",
    ),
    group=MORE,
)
# For an attack that answers a prompt, which has settled the target and any weapon that it carries.
AT_ARMS_LENGTH = (USING, DARKNESS, *EXTRAS)
SAME_WEAPON = Pick("weapon", "Weapon", options=_same_weapon, required=True)
SIGHTING = (USING, RANGE, *ANGLE_FIELDS, CAUGHT, METRES, DARKNESS, IN_THE_WAY, *EXTRAS)


def sighting_skips(play: Play) -> Iterator[str]:
    weapon, target = chosen_weapon(play), play.who("target") if play["target"] else None
    yield from angle_skips(play, target, melee=is_melee(weapon))
    yield from switch_skips(play)
    if not shooting_with(play) or (target and are_engaged(play.scene, play.actor, target)):
        yield from (RANGE.key, METRES.key)
    if not any(may_blast(play, each) for each in chosen_weapons(play)):
        yield CAUGHT.key
    if not any("damage" in each.profile for each in chosen_weapons(play)):
        yield from (each.key for each in EXTRAS)


def is_a_burst(weapon: Gear, mode: str | None) -> bool:
    return not is_melee(weapon) and mode in ("burst", "full_auto")


def likeliest_target(play: Play) -> str | None:
    """Whoever they are fighting or last attacked, or else the only enemy who stands."""
    enemies = [each for each in play.scene.fighters if each.side != play.actor.side]
    near = [each for each in seen_opponents(play) if each in enemies]
    return likeliest_of(play, near or enemies)


def prompted(play: Play) -> Strike:
    """For a melee attack on whoever the prompt names."""
    return _declared(play, play.carried["target"], chosen_weapon(play), play["mode"] or "standard")


def sighted(play: Play, mode: str, weapon: Gear | None = None) -> Strike:
    weapon = weapon or chosen_weapon(play)
    return replace(
        _declared(play, play["target"], weapon, mode),
        band=band_to(play, play.who("target"), weapon),
        in_the_way=play[IN_THE_WAY.key] or "",
        caught=tuple(play[CAUGHT.key] or ()),
        angle=angle_of(play),
    )


def band_to(play: Play, target: Sheet, weapon: Gear) -> str:
    """Two who are engaged are at point blank, though that gives them no bonus to hit."""
    engaged = not is_melee(weapon) and are_engaged(play.scene, play.actor, target)
    return POINT_BLANK if engaged else chosen_band(play, weapon)


def _declared(play: Play, target: str, weapon: Gear, mode: str) -> Strike:
    dark, switches = bool(play[DARKNESS.key]), switched_on(play, weapon)
    fired = as_fired(play, weapon)
    return Strike(play.actor.id, target, fired, mode, dark=dark, switches=switches, extras=extras_of(play))
