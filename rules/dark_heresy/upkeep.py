"""What an item's make does to its fault chance, and the test that mends corroded armour."""

from fractions import Fraction

from rules.dark_heresy.rolls import stat_test
from rules.fields import Flag, Mark, NewRule
from rules.gear import Gear
from rules.modifiers import REPAIRS
from rules.percentile import PercentileTest
from rules.sheet import Sheet

MAKE_AFFECTS_FAULTS = Flag(
    "make_affects_faults",
    "An item’s make changes its fault chance",
    False,
    group="Maintenance",
    mark=Mark.SETTING,
    new_rule=NewRule.UNTICKED,
    help="Poor doubles it, Good takes off a third, and Best takes off two thirds.",
)
BY_MAKE = {"poor": Fraction(2), "good": Fraction(2, 3), "best": Fraction(1, 3)}


def fault_chance_by_make(item: Gear) -> int:
    return min(100, round(item.fault_chance * BY_MAKE.get(item.profile.get("quality", ""), 1)))


def patch_test(sheet: Sheet) -> PercentileTest:
    return stat_test(sheet, "tech_use", sheet.terms(REPAIRS))
