"""A test of any characteristic or skill, in degrees."""

from rules.combat.actions import Timing, action
from rules.combat.play import Play
from rules.dark_heresy.checks import check
from rules.dark_heresy.stats import STATS
from rules.fields import Choice, Whole
from rules.numbers import count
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
    rolled = check(play, stat, TESTABLE[stat])
    outcome = "passes" if rolled.success else "fails"
    play.summarise(f"{actor} {outcome} {TESTABLE[stat]} by {count(rolled.degrees, 'degree')}.")
    play.result = {"success": rolled.success, "degrees": rolled.degrees}
