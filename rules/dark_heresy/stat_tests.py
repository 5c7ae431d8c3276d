"""A test of any characteristic or skill, in degrees."""

from rules.combat.actions import Timing, action
from rules.combat.play import Play
from rules.dark_heresy.rolls import stat_test
from rules.dark_heresy.stats import SKILL_CHARACTERISTICS, STATS, unnatural
from rules.fields import Choice, Whole
from rules.modifiers import ALL_TESTS, Term
from rules.numbers import count, half
from rules.system import CHARACTERISTICS, SKILLS

TESTABLE = {field.key: field.label for field in STATS if field.group in (CHARACTERISTICS, SKILLS)}


@action(
    "Test",
    Choice("stat", "Characteristic or skill", options=TESTABLE, required=True),
    Whole("modifier", "Modifier", 0, low=-200, high=200),
    group="Tests",
    timing=Timing.ALWAYS,
)
def test(play: Play) -> None:
    """Roll d100 at or under the target."""
    actor, stat = play.actor, play["stat"]
    prepared = play.prepare(
        stat_test(actor, stat, [Term("modifier", play["modifier"])]), actor.offers(stat, ALL_TESTS)
    )
    rolled = play.attempt(prepared, TESTABLE[stat])
    gap = prepared.target // 10 - rolled.roll // 10
    degrees = max(1, 1 + (gap if rolled.success else -gap))
    if rolled.success:
        degrees += half(unnatural(actor, SKILL_CHARACTERISTICS.get(stat, stat)))
    play.say(rolled.working)
    play.summarise(
        f"{actor} {'passes' if rolled.success else 'fails'} {TESTABLE[stat]} by {count(degrees, 'degree')}."
    )
    play.result = {"success": rolled.success, "degrees": degrees}
