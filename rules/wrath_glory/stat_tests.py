"""A test of any attribute or skill, in Icons."""

from rules.combat.actions import Timing, action
from rules.combat.play import Play
from rules.fields import Choice, Whole
from rules.modifiers import ALL_TESTS, Term
from rules.numbers import count
from rules.system import CHARACTERISTICS, SKILLS
from rules.wrath_glory.pool import stat_test
from rules.wrath_glory.stats import STATS

USUAL_DN = 3
TESTABLE = {field.key: field.label for field in STATS if field.group in (CHARACTERISTICS, SKILLS)}


@action(
    "Test",
    Choice("stat", "Attribute or skill", options=TESTABLE, required=True),
    Whole("dn", "DN", USUAL_DN, low=1, high=99),
    Whole("modifier", "Bonus dice", 0, low=-50, high=50),
    group="Tests",
    timing=Timing.ALWAYS,
)
def test(play: Play) -> None:
    """Roll the pool, and pass with as many Icons as the DN."""
    actor, stat = play.actor, play["stat"]
    pool = stat_test(actor, stat, play["dn"], [Term("bonus", play["modifier"])])
    rolled = play.attempt(play.prepare(pool, actor.offers(stat, ALL_TESTS)), TESTABLE[stat])
    play.say(rolled.working)
    verb = "passes" if rolled.success else "fails"
    play.summarise(f"{actor} {verb} {TESTABLE[stat]} with {count(rolled.icons, 'Icon')}.")
    play.result = {"success": rolled.success, "icons": rolled.icons}
