"""Shooting on the move, and a las weapon's power settings."""

from collections.abc import Iterator
from typing import Any

from rules.combat.actions import Suggestion, action
from rules.combat.play import Play
from rules.dark_heresy.attacks import rolling, targeting
from rules.dark_heresy.attacks.modes import MODES
from rules.dark_heresy.attacks.ranges import METRES, RANGE
from rules.dark_heresy.chapter import Chapter
from rules.dark_heresy.checks import MODIFIER
from rules.dark_heresy.core import weapons
from rules.dark_heresy.costs import Cost, Subtype, unaffordable
from rules.dark_heresy.cover.shelter import SAME_SIDE
from rules.dark_heresy.movement.going import rooted, set_off
from rules.dark_heresy.strike import Strike
from rules.gear import Gear


def _fires_singly(item: Gear) -> bool:
    return weapons.is_gun(item) and bool(MODES["standard"].name(item))


def _objection(play: Play) -> str:
    actor = play.actor
    if not play.system.lexicon.of_sheet(actor).has("hip_shooting"):
        return f"{actor} lacks the talent Hip Shooting."
    if not any(map(_fires_singly, actor.gear)):
        return f"{actor} has no gun that fires single shots."
    return rooted(play) or unaffordable(play, Cost.FULL, Subtype.ATTACK)


def _suggest(play: Play) -> Iterator[Suggestion]:
    if play.scene.running and not _objection(play):
        yield Suggestion("Shoot on the move", minor=True)


def _prefill(play: Play) -> dict[str, Any]:
    return {
        "weapon": next((each.id for each in weapons.at_hand(play.actor, _fires_singly)), None),
        "target": targeting.likeliest_target(play),
    }


def _skips(play: Play) -> set[str]:
    """They will have left their cover and their melee, so the range is always asked."""
    return {*targeting.sighting_skips(play), SAME_SIDE.key} - {RANGE.key, METRES.key}


@action(
    "Shoot on the move",
    weapons.weapon_input(_fires_singly, bare_hands=False),
    targeting.TARGET,
    *targeting.SIGHTING,
    MODIFIER,
    cost=Cost.FULL,
    group="Attacks",
    objection=_objection,
    suggest=_suggest,
    skips=_skips,
    prefill=_prefill,
)
def hip_shot(play: Play) -> None:
    """A full move, and then a single shot. It leaves any cover, and provokes as any move does."""
    set_off(play, Cost.FULL, Subtype.ATTACK)
    strike = targeting.sighted(play, "standard")
    play.forbid(*rolling.objections(play, strike))
    play.say(f"Full move: up to {play.system.derived(play.actor)['full_move']} m.", rule="moving")
    rolling.report(play, rolling.roll_to_hit(play, strike), doing="fires on the move, and ")


def _both_settings(play: Play, strike: Strike) -> str:
    both = {"overcharge", "overload"}.issubset(strike.switches)
    return "A las weapon can overcharge or overload, but not both at once." if both else ""


CHAPTER = Chapter(actions=(hip_shot,), objections=(_both_settings,))
