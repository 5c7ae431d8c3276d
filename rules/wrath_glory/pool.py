"""The Wrath & Glory test: a pool of d6, the first of them the Wrath die, against a DN."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import Self

from rules.audience import Audience
from rules.dice import Dice, Reading
from rules.gear import Gear
from rules.modifiers import ALL_TESTS, REPAIRS, Term, spell_out, total
from rules.notation import MAX_DICE
from rules.numbers import count
from rules.rolls import Rolled
from rules.sheet import Sheet
from rules.wrath_glory.conditions import added_to_dn
from rules.wrath_glory.stats import SKILL_ATTRIBUTES, STATS, is_wounded, rating

ICONS = {1: 0, 2: 0, 3: 0, 4: 1, 5: 1, 6: 2}
# The Icons on equally likely sides of a die: as it is, and if a blank will be rolled once more.
PLAIN_DIE, REROLLED_DIE = tuple(ICONS.values()), (0, 1, 1, 2)
# The unit of a modifier that changes the DN, not the pool.
DN = "DN"


def icons_on(faces: Iterable[int]) -> int:
    return sum(ICONS[face] for face in faces)


@cache
def rolls_by_icons(dice: int, die: tuple[int, ...]) -> tuple[int, ...]:
    """How many of the possible rolls show 0, 1, 2... Icons."""
    if not dice:
        return (1,)
    ways = [0] * (2 * dice + 1)
    for icons, before in enumerate(rolls_by_icons(dice - 1, die)):
        for more in die:
            ways[icons + more] += before
    return tuple(ways)


def chance_of_icons(dice: int, icons: int, die: tuple[int, ...] = PLAIN_DIE) -> Fraction:
    """Of at least that many."""
    return Fraction(sum(rolls_by_icons(dice, die)[max(0, icons) :]), len(die) ** dice)


@dataclass(frozen=True)
class Throw:
    """A pool as it lies on the table, Wrath die first. Its fields are JSON, so it can wait in a prompt."""

    faces: list[int]
    bonus_icons: int = 0
    rerolled: bool = False
    # The Wrath die was kept through a reroll, so it has had its effect already.
    wrath_settled: bool = False

    def __str__(self) -> str:
        bonus = f" ({self.bonus_icons} of them bonus)" if self.bonus_icons else ""
        return f"{count(self.icons, 'Icon')}{bonus}, Wrath die {self.wrath}"

    @property
    def icons(self) -> int:
        return icons_on(self.faces) + self.bonus_icons

    @property
    def wrath(self) -> int:
        return self.faces[0]

    @property
    def glorious(self) -> bool:
        return self.wrath == 6

    @property
    def complicated(self) -> bool:
        return self.wrath == 1

    @property
    def failures(self) -> list[int]:
        """The places of the dice that a Wrath point would reroll."""
        blank = (place for place, face in enumerate(self.faces) if not ICONS[face])
        return [place for place in blank if place or not self.complicated]

    def spare_sixes(self, dn: int) -> int:
        return max(0, min(self.faces.count(6), (self.icons - dn) // ICONS[6]))

    def after_reroll(self, faces: Iterable[int]) -> Self:
        fresh = dict(zip(self.failures, faces, strict=True))
        now = [fresh.get(place, face) for place, face in enumerate(self.faces)]
        return replace(self, faces=now, rerolled=True, wrath_settled=0 not in fresh)


@dataclass(frozen=True)
class PoolRoll(Rolled):
    throw: Throw


@dataclass(frozen=True)
class PoolTest:
    name: str
    value: int
    base_dn: int
    dice_terms: tuple[Term, ...] = ()
    dn_terms: tuple[Term, ...] = ()
    bonus_icons: int = 0
    # Wrath has been offered beforehand, so the odds allow for a reroll of the failed dice.
    rerolling: bool = False

    fumbles_on = "a 1 on the Wrath die"

    @property
    def _earned(self) -> int:
        # There is always the Wrath die.
        return max(1, self.value + total(self.dice_terms))

    @property
    def size(self) -> int:
        """Capped so that odds are quick to work out. Rolling a larger pool is refused."""
        return min(MAX_DICE, self._earned)

    @property
    def dice(self) -> str:
        return f"{self.size}d6"

    @property
    def dn(self) -> int:
        return max(1, self.base_dn + total(self.dn_terms))

    @property
    def needs(self) -> str:
        bonus = f"+{self.bonus_icons}" if self.bonus_icons else ""
        return f"{self.dice}{bonus} DN {self.dn}"

    @property
    def chance(self) -> Fraction:
        return self.chance_of(self.dn)

    @property
    def critical_chance(self) -> Fraction:
        return self._chance_with(6, self.dn)

    @property
    def fumble_chance(self) -> Fraction:
        return self.wrath_chance(1) - self._chance_with(1, self.dn)

    def chance_of(self, icons: int) -> Fraction:
        """Of at least that many."""
        return sum((self._chance_with(wrath, icons) for wrath in ICONS), Fraction(0))

    def wrath_chance(self, face: int) -> Fraction:
        """That the Wrath die ends on this face."""
        again = [each for each in ICONS if self.rerolling and Throw([each]).failures]
        return Fraction(face not in again, 6) + Fraction(len(again), 36)

    def _chance_with(self, wrath: int, icons: int) -> Fraction:
        """Of that Wrath die and at least that many Icons in all."""
        die = REROLLED_DIE if self.rerolling else PLAIN_DIE
        others = chance_of_icons(self.size - 1, icons - self.bonus_icons - ICONS[wrath], die)
        return self.wrath_chance(wrath) * others

    @property
    def pool_working(self) -> str:
        pool = spell_out(f"{self.name} {self.value}", self.dice_terms)
        if self.size != self.value:
            pool += f" = {count(self.size, 'die', 'dice')}"
        return f"{pool} and {count(self.bonus_icons, 'bonus Icon')}" if self.bonus_icons else pool

    @property
    def working(self) -> str:
        dn = spell_out(f"DN {self.base_dn}", self.dn_terms)
        return f"{self.pool_working} against {dn}" + (f" = {self.dn}" if self.dn != self.base_dn else "")

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.dice_terms + self.dn_terms

    def adjusted(self, without: Collection[str], more: Iterable[Term]) -> Self:
        added = list(more)
        dice = [term for term in self.dice_terms if term.label not in without]
        dn = [term for term in self.dn_terms if term.label not in without]
        return replace(
            self,
            dice_terms=(*dice, *(term for term in added if term.unit != DN)),
            dn_terms=(*dn, *(term for term in added if term.unit == DN)),
        )

    def roll(self, dice: Dice, label: str, audience: Audience | None = None) -> PoolRoll:
        return self.read(dice.roll(self._earned, 6, f"{label}, Wrath die first", audience, Reading.POOL))

    def read(self, faces: tuple[int, ...]) -> PoolRoll:
        throw = Throw(list(faces), self.bonus_icons)
        success = throw.icons >= self.dn
        working = f"{self.working}; rolled {throw}"
        return PoolRoll(success, not success and throw.complicated, working, throw)


def stat_test(
    sheet: Sheet, stat: str, dn: int, dice_terms: Iterable[Term] = (), dn_terms: Iterable[Term] = ()
) -> PoolTest:
    bonus = [*dice_terms, *sheet.terms(ALL_TESTS)]
    if attribute := SKILL_ATTRIBUTES.get(stat):
        pool = rating(sheet, attribute) + sheet.stats[stat]
        bonus += sheet.terms(stat)
    else:
        pool = rating(sheet, stat)
    troubles = {"wounded": int(is_wounded(sheet))} | added_to_dn(sheet, stat)
    harder = (Term(name, amount, unit=DN) for name, amount in troubles.items())
    return PoolTest(STATS[stat].label, pool, dn, tuple(bonus), (*dn_terms, *harder))


def repair_dice(sheet: Sheet, item: Gear) -> list[Term]:
    return [Term("Reliable", int("reliable" in item.traits)), *sheet.terms(REPAIRS)]
