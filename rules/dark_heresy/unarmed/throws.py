"""Being thrown out of a grapple, perhaps off a height or down the stairs."""

from rules.combat.actions import Timing, action
from rules.combat.play import Play
from rules.conditions import Condition, Until
from rules.dark_heresy.checks import MODIFIER, check
from rules.dark_heresy.core.holds import release
from rules.dark_heresy.core.pairs import part_from_all
from rules.dark_heresy.core.pieces import step_out
from rules.dark_heresy.load import half_move
from rules.dark_heresy.movement.falling import HANGING, drop
from rules.dark_heresy.rolls import stat_test
from rules.effects import AddCondition
from rules.sheet import Sheet

THROWS = "throws"
LEVEL, EDGE, STAIRS = "level", "edge", "stairs"
LANDINGS = {LEVEL: "Along the ground", EDGE: "Off a height", STAIRS: "Down stairs"}
STANDS_FROM = 4


def hurl(play: Play, thrower: Sheet, thrown: Sheet, landing: str, height: int) -> None:
    release(play, thrower)
    step_out(play, thrown)
    part_from_all(play, thrown)
    play.say(
        f"{thrower} can throw {thrown} up to {half_move(thrower, play.system.lexicon)} m.",
        thrower.audience,
        rule=THROWS,
    )
    if landing == LEVEL:
        return
    if play.system.fighting.cannot_act(thrown):
        _fall(play, thrown, height)
    else:
        text = f"{thrown} is thrown {LANDINGS[landing].lower()}, and tests not to fall."
        play.ask(thrown, "catch_yourself", text, landing=landing, height=height)


@action("Catch yourself", MODIFIER, timing=Timing.PROMPT)
def catch_yourself(play: Play) -> None:
    """Test your better of Athletics and Acrobatics. It takes four degrees to stay on your feet."""
    actor = play.actor
    skill = max("athletics", "acrobatics", key=lambda each: stat_test(actor, each).target)
    rolled = check(play, skill, "Not to fall", rule=THROWS)
    if not rolled.success:
        _fall(play, actor, play.carried["height"])
        outcome = "falls"
    elif rolled.degrees >= STANDS_FROM:
        outcome = "stays standing"
    elif play.carried["landing"] == STAIRS:
        play.do(AddCondition(actor.id, Condition("prone")))
        outcome = "sprawls on the stairs"
    else:
        play.do(AddCondition(actor.id, Condition(HANGING, until=Until.TEST_PASSED, test_stat="athletics")))
        outcome = "catches the edge"
    play.summarise_for_all(f"{actor} {outcome}.")
    play.result = {"success": rolled.success, "degrees": rolled.degrees}


def _fall(play: Play, sheet: Sheet, metres: int) -> None:
    drop(play, sheet, metres)
    play.do(AddCondition(sheet.id, Condition("prone")))
