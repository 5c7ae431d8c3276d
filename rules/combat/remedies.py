"""Ending a condition: who may just say so, and the test that ends one. Every game has these two actions."""

from collections.abc import Iterator

from rules.combat.actions import Suggestion, Timing, action
from rules.combat.inputs import Pick
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.conditions import Condition, Until
from rules.effects import EndCondition, Lasts, Remember
from rules.sheet import Sheet

# A character's: the conditions that they have tested against in this turn, ahead of being asked.
TESTED = "shaken_at"


def binding(scene: Scene, sheet: Sheet, name: str) -> str:
    """Why their player cannot simply end this condition; empty if they can, as anyone can out of a fight."""
    fighting, known = scene.system.fighting, scene.system.conditions.get(name)
    stops_them = name in (*fighting.helpless_when, *fighting.out_when)
    needs_a_test = any(each.name == name for each in testable(sheet))
    if scene.running and (stops_them or needs_a_test or (known and known.binds)):
        return f"In a fight, only the rules or the GM can stop {sheet} being {name}."
    return ""


def testable(sheet: Sheet) -> list[Condition]:
    return [condition for condition in sheet.conditions if condition.until == Until.TEST_PASSED]


def untested(scene: Scene, sheet: Sheet) -> list[Condition]:
    """Those that they can still test against in this turn."""
    return [each for each in testable(sheet) if each.name not in scene.recall(sheet, TESTED, ())]


def _objection(play: Play) -> str:
    scene, actor = play.scene, play.actor
    if not testable(actor):
        return "No condition is waiting for a test."
    if scene.running and scene.active != actor.id:
        return f"{actor} tests at the end of their own turn."
    return "" if untested(scene, actor) else f"{actor} has had this turn’s test."


def _suggest(play: Play) -> Iterator[Suggestion]:
    for condition in () if _objection(play) else untested(play.scene, play.actor):
        label = f"Test {play.system.stats[condition.test_stat].label}"
        label += " · their last act this turn" if play.scene.running else ""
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
    objection=_objection,
    suggest=_suggest,
)
def shake_off(play: Play) -> None:
    """Take the test that ends it. A fight allows one try, at the end of their turn: no action follows."""
    scene, actor, name = play.scene, play.actor, play["condition"]
    if scene.running and scene.active == actor.id:
        tested = scene.recall(actor, TESTED, [])
        if name in tested and untested(scene, actor):
            play.forbid(f"{actor} has had this turn’s test against being {name}.")
        play.do(Remember(actor.id, TESTED, sorted({*tested, name}), Lasts.TURN))
    _test(play, name)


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
    passed = play.system.fighting.shakes_off(play, condition, label)
    if passed:
        play.do(EndCondition(actor.id, name))
    news = f"{actor} is {'no longer' if passed else 'still'} {name}."
    play.summarise(news, news if condition.visible else "")
    play.result = {"success": passed}
