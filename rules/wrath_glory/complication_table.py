"""The d66 table: which rows can apply to an attacker and their weapon, and the odds of each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.conditions import Until
from rules.data import game_data
from rules.gear import Gear, Kind
from rules.sheet import Sheet
from rules.wrath_glory.weapons import UNARMED, is_melee

D66 = tuple(tens * 10 + units for tens in range(1, 7) for units in range(1, 7))
# Equipped gear of any other kind is worn or fitted.
_HAND_HELD = (Kind.WEAPON, Kind.TOOL, Kind.CONSUMABLE)


def _worn(item: Gear) -> bool:
    return item.equipped and (item.kind not in _HAND_HELD or "worn" in item.traits)


def loose_items(sheet: Sheet, weapon: Gear) -> list[Gear]:
    others = (item for item in sheet.gear if item.id != weapon.id and item.quantity)
    return [item for item in others if sheet.within_reach(item) and not _worn(item)]


def _held(sheet: Sheet, weapon: Gear) -> bool:
    return weapon != UNARMED and weapon.carried and not _worn(weapon) and "grenade" not in weapon.traits


# What a row can need, and the reason that is given when it is rolled again.
_NEEDS: dict[str, tuple[Callable[[Sheet, Gear], bool], str]] = {
    "ammunition": (lambda sheet, weapon: "uses_ammo" in weapon.traits, "the weapon uses no ammunition"),
    "mechanism": (
        lambda sheet, weapon: weapon.traits.isdisjoint({"simple", "grenade"}),
        "the weapon cannot malfunction",
    ),
    "melee": (lambda sheet, weapon: is_melee(weapon), "it is not a melee weapon"),
    "held": (_held, "nothing is held"),
    "loose_item": (lambda sheet, weapon: bool(loose_items(sheet, weapon)), "there is nothing else to drop"),
}


@dataclass(frozen=True)
class Row:
    name: str
    rolls: Sequence[int]
    title: str
    text: str
    until: str = ""
    needs: Sequence[str] = ()
    hindrance: str = ""
    condition: str = ""
    lasts: str = Until.ENDED
    question: str = ""

    @property
    def results(self) -> list[int]:
        first, last = self.rolls
        return [roll for roll in D66 if first <= roll <= last]

    @property
    def exceptions(self) -> list[str]:
        """Every reason for which it can be rolled again."""
        return [_NEEDS[need][1] for need in self.needs]

    def why_not(self, sheet: Sheet, weapon: Gear) -> str:
        """Why it cannot apply; empty if it can."""
        needs = (_NEEDS[need] for need in self.needs)
        return next((reason for met, reason in needs if not met(sheet, weapon)), "")


ROWS = {name: Row(name, **row) for name, row in game_data("wrath_glory", "complications").items()}
ROW_FOR = {roll: row for row in ROWS.values() for roll in row.results}


def chances(sheet: Sheet, weapon: Gear) -> dict[str, Fraction]:
    """Of each row that can apply, once the others have been rolled again."""
    ways = {row.name: len(row.results) for row in ROWS.values() if not row.why_not(sheet, weapon)}
    return {name: Fraction(each, sum(ways.values())) for name, each in ways.items()}
