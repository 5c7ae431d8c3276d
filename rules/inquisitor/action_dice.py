"""What the action dice decide, and the odds of it before they are rolled."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cache
from typing import Self

EARNS_FROM = 4
FACES = range(1, 7)


class Fate(StrEnum):
    READY = "ready"
    FAILS = "fails"
    LOST = "lost"


@dataclass(frozen=True)
class Luck:
    """All that matters about a roll of the action dice."""

    earned: int
    goes_wrong: bool

    @classmethod
    def of(cls, faces: Sequence[int]) -> Self:
        return cls.counted(sum(face >= EARNS_FROM for face in faces), faces.count(1) - faces.count(6))

    @classmethod
    def counted(cls, high_dice: int, spare_ones: int) -> Self:
        return cls(max(1, high_dice), spare_ones > 0)

    def fates(self, risky: Sequence[bool]) -> list[Fate]:
        """For actions in their declared order, given which of them are risky."""
        earned = list(risky[: self.earned])
        if self.goes_wrong and any(earned):
            fates = [Fate.READY] * earned.index(True) + [Fate.FAILS]
        else:
            fates = [Fate.READY] * len(earned)
        return fates + [Fate.LOST] * (len(risky) - len(fates))


@cache
def spread(dice: int) -> Mapping[Luck, Fraction]:
    """The chance of each kind of luck on this many dice."""
    ways = Counter({(0, 0): 1})
    for _ in range(dice):
        before, ways = ways, Counter()
        for (high_dice, spare_ones), rolls in before.items():
            for face in FACES:
                ways[high_dice + (face >= EARNS_FROM), spare_ones + (face == 1) - (face == 6)] += rolls
    totals: Counter[Luck] = Counter()
    for counts, rolls in ways.items():
        totals[Luck.counted(*counts)] += rolls
    return {luck: Fraction(rolls, len(FACES) ** dice) for luck, rolls in totals.items()}


def chances(dice: int, risky: Sequence[bool], fate: Fate) -> list[Fraction]:
    """The chance that each declared action meets this fate."""
    found = [Fraction(0)] * len(risky)
    for luck, chance in spread(dice).items():
        for place, met in enumerate(luck.fates(risky)):
            if met == fate:
                found[place] += chance
    return found
