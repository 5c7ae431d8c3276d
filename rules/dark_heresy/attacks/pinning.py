"""Keeping one's nerve under fire."""

from rules.combat.actions import Timing, action
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.conditions import Condition, Until
from rules.dark_heresy.checks import MODIFIER
from rules.dark_heresy.core.nerve import keeps_nerve
from rules.dark_heresy.core.pieces import shelter_of
from rules.dark_heresy.costs import PINNED
from rules.effects import AddCondition, EndCondition, Remember
from rules.modifiers import Term
from rules.sheet import Sheet

# A character's: whether they were shot at since their latest turn began, or else in the round before it.
_SHOT_AT, _LATELY, _EARLIER = "shot_at", "lately", "earlier"


def shoot_at(play: Play, target: Sheet) -> None:
    """It matters only to someone who is keeping their head down."""
    if target.has_condition(PINNED):
        _put_under_fire(play, target)


def _put_under_fire(play: Play, target: Sheet) -> None:
    if play.scene.running and play.scene.recall(target, _SHOT_AT) != _LATELY:
        play.do(Remember(target.id, _SHOT_AT, _LATELY))


def forget_old_shots(play: Play, sheet: Sheet) -> None:
    if shot_at := play.scene.recall(sheet, _SHOT_AT):
        play.do(Remember(sheet.id, _SHOT_AT, _EARLIER if shot_at == _LATELY else None))


def respite(scene: Scene, sheet: Sheet) -> Term:
    """For the test to stop being pinned."""
    if shelter_of(scene, sheet):
        return Term("in cover", 30)
    return Term("not shot at", 0 if scene.recall(sheet, _SHOT_AT) else 30)


def threaten(play: Play, target: Sheet, modifier: int = 0) -> None:
    """Someone who is pinned already, senseless or proof against it has nothing to test for."""
    _put_under_fire(play, target)
    target = play.now(target)
    if not (_is_fearless(play, target) or target.has_condition(PINNED, "unconscious")):
        question = f"{target} is under fire, and tests Willpower or is pinned."
        play.ask(target, "resist_pinning", question, modifier=modifier)


def _is_fearless(play: Play, sheet: Sheet) -> bool:
    traits = (each.quality for each in play.system.lexicon.of_sheet(sheet))
    states = filter(None, (play.system.conditions.get(each.name) for each in sheet.conditions))
    return any(PINNED in each.immune for each in traits) or any(PINNED in each.immune for each in states)


def offer_recovery(play: Play, sheet: Sheet) -> None:
    """A pinning that was entered by hand, with no end given, ends like any other."""
    pinned = sheet.condition(PINNED)
    if pinned and pinned.until == Until.ENDED:
        play.ask(sheet, "resist_pinning", f"{sheet} tests to stop being pinned.", recovering=True)


@action("Resist pinning", MODIFIER, timing=Timing.PROMPT)
def resist_pinning(play: Play) -> None:
    """Whoever fails this Willpower test has one Half action a turn, and shoots at −20."""
    actor = play.actor
    under_fire = Term("under fire", play.carried.get("modifier", 0))
    relief = [respite(play.scene, actor)] if play.carried.get("recovering") else []
    passed = keeps_nerve(play, "To keep their nerve", under_fire, *relief, rule="pinning").success
    if not passed:
        play.do(AddCondition(actor.id, Condition(PINNED, until=Until.TEST_PASSED, test_stat="wp")))
    elif play.carried.get("recovering"):
        play.do(EndCondition(actor.id, PINNED))
    steady = passed or not play.actor.has_condition(PINNED)
    play.summarise_for_all(f"{actor} {'keeps their nerve' if steady else 'is pinned'}.")
    play.result = {"success": passed}
