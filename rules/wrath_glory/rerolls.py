"""Spending a Wrath point on a roll that failed. It is a button, so that a miss holds nobody up."""

from collections.abc import Iterator
from dataclasses import replace

from rules.combat.actions import Suggestion, Timing, action
from rules.combat.play import Play
from rules.errors import Invalid
from rules.numbers import count
from rules.wrath_glory import rolling
from rules.wrath_glory.attacks import finish_strike
from rules.wrath_glory.news import News
from rules.wrath_glory.pool import Throw
from rules.wrath_glory.remedies import REMEDIES
from rules.wrath_glory.rolling import Failure, last_failure
from rules.wrath_glory.stat_tests import finish_test
from rules.wrath_glory.stats import wrath_left
from rules.wrath_glory.strikes import Strike
from rules.wrath_glory.weapons import UNARMED


def _failure(play: Play) -> Failure | None:
    """None too if it was an attack, and the weapon has gone."""
    failure = last_failure(play.scene, play.actor)
    weapon = failure.details.get("weapon_id", UNARMED.id) if failure else UNARMED.id
    return failure if weapon == UNARMED.id or play.actor.item(weapon) else None


def _objection(play: Play) -> str:
    if not wrath_left(play.actor):
        return f"{play.actor} has no Wrath left."
    return "" if _failure(play) else f"{play.actor} has no failed roll that can be rerolled."


def _suggest(play: Play) -> Iterator[Suggestion]:
    if play.actor.players_side and (failure := _failure(play)):
        yield Suggestion(f"Reroll {count(len(failure.throw.failures), 'die', 'dice')} · 1 Wrath", minor=True)


@action(
    "Reroll failures",
    cost="1 Wrath",
    group="Tests",
    timing=Timing.ALWAYS,
    objection=_objection,
    suggest=_suggest,
)
def reroll(play: Play) -> None:
    """Roll again every die of the last roll that showed no Icon, except a 1 on the Wrath die."""
    failure = _failure(play)
    if not failure:
        raise Invalid({"dice": "There is no failed roll to reroll."})
    throw = failure.throw
    rivals = [play.scene.sheets.get(each) for each in failure.details.get("targets", ())]
    if all(rivals):
        rolling.show_reroll_odds(play, throw, failure.dn, *filter(None, rivals))
    throw = rolling.spend_wrath(play, throw)
    rolling.read_wrath_die(play, throw)
    (News(f"{play.actor} spends Wrath.") + _finish(play, failure, throw)).tell(play)


def _finish(play: Play, failure: Failure, throw: Throw) -> News:
    if failure.action == "attack":
        return finish_strike(play, replace(Strike.unpacked(dict(failure.details)), throw=throw))
    finish = finish_test if failure.action == "test" else REMEDIES[failure.action].finish
    return finish(play, throw, failure.dn, **failure.details)
