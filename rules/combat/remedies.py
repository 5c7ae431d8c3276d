"""Ending a condition that lasts until a test is passed. Every game has these two actions."""

from collections.abc import Iterator

from rules.combat.actions import Suggestion, Timing, action
from rules.combat.inputs import Pick
from rules.combat.play import Play
from rules.conditions import Condition, Until
from rules.effects import EndCondition
from rules.sheet import Sheet


def testable(sheet: Sheet) -> list[Condition]:
    return [condition for condition in sheet.conditions if condition.until == Until.TEST_PASSED]


def _suggest(play: Play) -> Iterator[Suggestion]:
    for condition in testable(play.actor):
        label = f"Test {play.system.stats[condition.test_stat].label}"
        yield Suggestion(label, {"condition": condition.name}, condition=condition.name)


@action(
    "Shake off a condition",
    Pick(
        "condition",
        "Condition",
        required=True,
        options=lambda play: {c.name: c.name for c in testable(play.actor)},
    ),
    timing=Timing.ALWAYS,
    objection=lambda play: "" if testable(play.actor) else "No condition is waiting for a test.",
    suggest=_suggest,
)
def shake_off(play: Play) -> None:
    """Take the test that ends it. The tracker also asks for this at the end of each turn."""
    _test(play, play["condition"])


@action("Shake it off", timing=Timing.PROMPT)
def try_to_shake_off(play: Play) -> None:
    """Passing the test ends the condition."""
    _test(play, play.carried["condition"])


def _test(play: Play, name: str) -> None:
    actor = play.actor
    condition = next((each for each in testable(actor) if each.name == name), None)
    if not condition:
        play.summarise(f"{actor} has no need to test against being {name}.")
        return
    label = f"To stop being {name}"
    passed = play.system.fighting.passes(play, condition.test_stat, condition.test_difficulty, label)
    if passed:
        play.do(EndCondition(actor.id, name))
    news = f"{actor} is {'no longer' if passed else 'still'} {name}."
    play.summarise(news, news if condition.visible else "")
    play.result = {"success": passed}
