"""The Dark Heresy test: d100 at or under a characteristic or skill."""

from collections.abc import Iterable

from rules.dark_heresy.stats import SKILL_CHARACTERISTICS, STATS, characteristic
from rules.modifiers import ALL_TESTS, Term
from rules.percentile import PercentileTest
from rules.sheet import Sheet

MODIFIER_CAP = 60


def stat_test(sheet: Sheet, stat: str, terms: Iterable[Term] = ()) -> PercentileTest:
    modifiers = [*terms, *sheet.terms(ALL_TESTS)]
    if stat in SKILL_CHARACTERISTICS:
        value = characteristic(sheet, SKILL_CHARACTERISTICS[stat]) + sheet.stats[stat]
        modifiers += sheet.terms(stat)
    else:
        value = characteristic(sheet, stat)
    return PercentileTest(
        STATS[stat].label, value, tuple(modifiers), MODIFIER_CAP, always_passes_to=1, always_fails_from=100
    )
