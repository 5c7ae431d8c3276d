"""The Inquisitor test: d100 at or under a stat."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.fields import Flag, Mark
from rules.inquisitor.stats import STATS, value
from rules.modifiers import ALL_TESTS, Term
from rules.percentile import PercentileTest
from rules.sheet import Sheet

AUTOMATIC_RESULTS = Flag(
    "automatic_results",
    "1–5 always passes and 96–100 always fails",
    True,
    group="Tests",
    mark=Mark.UNVERIFIED,
)


def stat_test(
    sheet: Sheet, stat: str, settings: Mapping[str, Any], terms: Iterable[Term] = ()
) -> PercentileTest:
    automatic = settings[AUTOMATIC_RESULTS.key]
    return PercentileTest(
        STATS[stat].label,
        value(sheet, stat),
        (*terms, *sheet.terms(ALL_TESTS)),
        always_passes_to=5 if automatic else 0,
        always_fails_from=96 if automatic else 101,
    )
