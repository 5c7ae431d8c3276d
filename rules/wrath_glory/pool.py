"""The Wrath & Glory test: a pool of d6, the first of them the Wrath die, against a DN."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import Self

from rules.audience import Audience
from rules.dice import Dice, Reading
from rules.modifiers import ALL_TESTS, Term, spell_out, total
from rules.notation import MAX_DICE
from rules.numbers import count
from rules.rolls import Rolled
from rules.sheet import Sheet
from rules.wrath_glory.stats import SKILL_ATTRIBUTES, STATS, rating

ICONS = {1: 0, 2: 0, 3: 0, 4: 1, 5: 1, 6: 2}


def icons_on(faces: Iterable[int]) -> int:
    return sum(ICONS[face] for face in faces)


@cache
def _ways(dice: int) -> tuple[int, ...]:
    """How many of the possible rolls show 0, 1, 2... Icons."""
    if not dice:
        return (1,)
    ways = [0] * (2 * dice + 1)
    for icons, before in enumerate(_ways(dice - 1)):
        for more in ICONS.values():
            ways[icons + more] += before
    return tuple(ways)


def chance_of_icons(dice: int, icons: int) -> Fraction:
    """Of at least that many."""
    return Fraction(sum(_ways(dice)[max(0, icons) :]), 6**dice)


@dataclass(frozen=True)
class PoolRoll(Rolled):
    faces: tuple[int, ...]
    icons: int

    @property
    def wrath(self) -> int:
        return self.faces[0]


@dataclass(frozen=True)
class PoolTest:
    name: str
    value: int
    base_dn: int
    dice_terms: tuple[Term, ...] = ()
    dn_terms: tuple[Term, ...] = ()

    @property
    def size(self) -> int:
        # There is always the Wrath die.
        return max(1, min(MAX_DICE, self.value + total(self.dice_terms)))

    @property
    def dice(self) -> str:
        return f"{self.size}d6"

    @property
    def dn(self) -> int:
        return max(1, self.base_dn + total(self.dn_terms))

    @property
    def chance(self) -> Fraction:
        return chance_of_icons(self.size, self.dn)

    @property
    def fumble_chance(self) -> Fraction:
        return (1 - chance_of_icons(self.size - 1, self.dn)) / 6

    @property
    def working(self) -> str:
        pool = spell_out(f"{self.name} {self.value}", self.dice_terms)
        dn = spell_out(f"DN {self.base_dn}", self.dn_terms)
        if self.size != self.value:
            pool += f" = {count(self.size, 'die', 'dice')}"
        return f"{pool} against {dn}" + (f" = {self.dn}" if self.dn != self.base_dn else "")

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.dice_terms + self.dn_terms

    def adjusted(self, without: Collection[str], more: Iterable[Term]) -> Self:
        return replace(
            self,
            dice_terms=(*(term for term in self.dice_terms if term.label not in without), *more),
            dn_terms=tuple(term for term in self.dn_terms if term.label not in without),
        )

    def roll(self, dice: Dice, label: str, audience: Audience | None = None) -> PoolRoll:
        return self.read(dice.roll(self.size, 6, f"{label}, Wrath die first", audience, Reading.POOL))

    def read(self, faces: tuple[int, ...]) -> PoolRoll:
        icons = icons_on(faces)
        success = icons >= self.dn
        working = f"{self.working}; rolled {count(icons, 'Icon')}, Wrath die {faces[0]}"
        return PoolRoll(success, not success and faces[0] == 1, working, faces, icons)


def stat_test(
    sheet: Sheet, stat: str, dn: int, dice_terms: Iterable[Term] = (), dn_terms: Iterable[Term] = ()
) -> PoolTest:
    bonus = [*dice_terms, *sheet.terms(ALL_TESTS)]
    if attribute := SKILL_ATTRIBUTES.get(stat):
        pool = rating(sheet, attribute) + sheet.stats[stat]
        bonus += sheet.terms(stat)
    else:
        pool = rating(sheet, stat)
    wounded = Term("wounded", 1 if sheet.taken("wounds") else 0, unit="DN")
    return PoolTest(STATS[stat].label, pool, dn, tuple(bonus), (*dn_terms, wounded))
