"""The d100 test, as Inquisitor and Dark Heresy both roll it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Self

from rules.audience import Audience
from rules.dice import Dice
from rules.modifiers import Term, spell_out, total
from rules.rolls import Rolled

FUMBLES_FROM = 96


@dataclass(frozen=True)
class PercentileRoll(Rolled):
    roll: int


@dataclass(frozen=True)
class PercentileTest:
    name: str
    value: int
    terms: tuple[Term, ...] = ()
    modifier_cap: int | None = None
    always_passes_to: int = 0
    always_fails_from: int = 101

    dice = "1d100"
    fumbles_on = f"a roll of {FUMBLES_FROM} or more"

    @cached_property
    def target(self) -> int:
        modifier = total(self.terms)
        if self.modifier_cap is not None:
            modifier = max(-self.modifier_cap, min(self.modifier_cap, modifier))
        return self.value + modifier

    @property
    def highest_pass(self) -> int:
        return max(self.always_passes_to, min(self.always_fails_from - 1, self.target))

    @property
    def needs(self) -> str:
        return f"≤ {self.highest_pass}"

    @property
    def chance(self) -> Fraction:
        return Fraction(self.highest_pass, 100)

    @property
    def fumble_chance(self) -> Fraction:
        return Fraction(100 - max(self.highest_pass, FUMBLES_FROM - 1), 100)

    @property
    def working(self) -> str:
        start = f"{self.name} {self.value}"
        if not any(term.amount for term in self.terms):
            return start
        capped = self.target != self.value + total(self.terms)
        note = f" (modifiers stop at ±{self.modifier_cap})" if capped else ""
        return f"{spell_out(start, self.terms)} = {self.target}{note}"

    def adjusted(self, without: Collection[str], more: Iterable[Term]) -> Self:
        return replace(self, terms=(*(term for term in self.terms if term.label not in without), *more))

    def roll(self, dice: Dice, label: str, audience: Audience | None = None) -> PercentileRoll:
        return self.read(dice.d100(label, audience))

    def read(self, roll: int) -> PercentileRoll:
        success = roll <= self.highest_pass
        note = ""
        if success != (roll <= self.target):
            note = ", which always passes" if success else ", which always fails"
        fumbled = not success and roll >= FUMBLES_FROM
        return PercentileRoll(success, fumbled, f"{self.working}; rolled {roll}{note}", roll)
