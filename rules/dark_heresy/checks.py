"""Taking a test in play: with the tools that might help, and with fate."""

from collections.abc import Iterable

from rules.combat.play import Play
from rules.dark_heresy.rolls import DegreeRoll, DegreeTest, stat_test
from rules.dark_heresy.stats import SKILL_CHARACTERISTICS, rating
from rules.effects import Damage
from rules.fields import Whole
from rules.modifiers import ALL_TESTS, Term
from rules.sheet import Sheet

MORE = "More options"
MODIFIER = Whole("modifier", "Other modifiers", 0, low=-200, high=200, group=MORE)
FATE_BONUS = Term("a fate point", 10)
FATE_REROLL = Term("a fate point to reroll, if it fails", 0)


def fate_left(sheet: Sheet) -> int:
    return max(0, rating(sheet, "fate") - sheet.taken("fate"))


def spend_fate(play: Play, purpose: str) -> None:
    play.do(Damage(play.actor.id, "fate", 1))
    play.say(f"A fate point is spent {purpose}: {fate_left(play.actor)} left.", rule="fate")


def prepared(
    play: Play, stat: str, *terms: Term, offers: Iterable[Term] = (), on: str | None = None
) -> DegreeTest:
    """The actor's test, with any typed `MODIFIER`, as the runner ticked and unticked it."""
    actor = play.actor
    test = stat_test(actor, stat, [*terms, Term("modifier", play[MODIFIER.key] or 0)], on)
    tools = actor.offers(stat, on or SKILL_CHARACTERISTICS.get(stat, ""), ALL_TESTS)
    # One tick is one point, however many tests the action goes on to take.
    has_fate = fate_left(actor) and Damage(actor.id, "fate", 1) not in play.effects
    return play.prepare(test, [*offers, *tools, *((FATE_BONUS, FATE_REROLL) if has_fate else ())])


def take(play: Play, test: DegreeTest, label: str, *against: Sheet, rule: str = "tests") -> DegreeRoll:
    """Rolls a prepared test and says its working. `against` names others whose numbers are in it."""
    if FATE_BONUS in test.terms:
        spend_fate(play, "for +10")
    rolled = play.attempt(test, label, *against)
    play.say(rolled.working, rule=rule)
    if not rolled.success and FATE_REROLL in test.terms and fate_left(play.actor):
        spend_fate(play, "to reroll")
        rolled = play.attempt(test, f"{label}, rerolled", *against)
        play.say(rolled.working, rule=rule)
    return rolled


def check(play: Play, stat: str, label: str, *terms: Term, rule: str = "tests") -> DegreeRoll:
    return take(play, prepared(play, stat, *terms), label, rule=rule)
