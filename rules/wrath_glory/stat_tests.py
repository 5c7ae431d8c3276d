"""A test of any attribute or skill, in Icons."""

from dataclasses import replace

from rules.combat.actions import Timing, action
from rules.combat.play import Play
from rules.fields import Choice, Whole
from rules.numbers import count
from rules.system import CHARACTERISTICS, SKILLS
from rules.wrath_glory import rolling
from rules.wrath_glory.news import News
from rules.wrath_glory.pool import Throw, stat_test
from rules.wrath_glory.stats import STATS

USUAL_DN = 3
TESTABLE = {field.key: field.label for field in STATS if field.group in (CHARACTERISTICS, SKILLS)}


@action(
    "Test",
    Choice("stat", "Attribute or skill", options=TESTABLE, required=True),
    Whole("dn", "DN", USUAL_DN, low=1, high=99),
    replace(rolling.BONUS_DICE, group=""),
    rolling.BONUS_ICONS,
    rolling.WITH_WRATH,
    group="Tests",
    timing=Timing.ALWAYS,
)
def test(play: Play) -> None:
    """Roll the pool, and pass with as many Icons as the DN."""
    stat = play["stat"]
    prepared = rolling.prepare(play, stat_test(play.actor, stat, play["dn"]), stat)
    play.odds("Complication", prepared.wrath_chance(1))
    rolled = play.attempt(prepared, TESTABLE[stat])
    play.say(rolled.working, rule="tests")
    throw = rolling.with_any_reroll(play, rolled.throw, prepared.dn)
    rolling.read_wrath_die(play, throw)
    finish_test(play, throw, prepared.dn, stat).tell(play)


def finish_test(play: Play, throw: Throw, dn: int, stat: str) -> News:
    verb = "passes" if throw.icons >= dn else "fails"
    verdict = News(f"{play.actor} {verb} {TESTABLE[stat]} with {count(throw.icons, 'Icon')}.")
    return verdict + rolling.settle(play, "test", throw, dn, stat=stat)
