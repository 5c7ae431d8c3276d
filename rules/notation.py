"""Dice notation: `2d10+3`, `D6`, or a plain number."""

import re
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import Self

from rules.spelling import DASHES

MAX_DICE = 100
SIDES = (2, 3, 4, 5, 6, 8, 10, 12, 20, 100)

_NOTATION = re.compile(
    r"(?P<count>[0-9]{0,4}) ?d ?(?P<sides>[0-9]{1,4})(?: ?(?P<sign>[+-]) ?(?P<bonus>[0-9]{1,3}))?"
    r"|(?P<flat>[0-9]{1,3})"
)


@dataclass(frozen=True)
class Notation:
    count: int
    sides: int
    bonus: int = 0

    @classmethod
    def read(cls, text: str) -> Self:
        match = _NOTATION.fullmatch(" ".join(text.translate(DASHES).lower().split()))
        if not match:
            raise ValueError(f"“{text[:40]}” is not dice. Write something like 2d10+3.")
        if match["flat"]:
            return cls(0, 6, int(match["flat"]))
        count, sides = int(match["count"] or 1), int(match["sides"])
        if sides not in SIDES:
            raise ValueError(f"There is no d{sides}. Use {', '.join(f'd{n}' for n in SIDES)}.")
        if not 1 <= count <= MAX_DICE:
            raise ValueError(f"Roll between 1 and {MAX_DICE} dice.")
        return cls(count, sides, int(match["sign"] + match["bonus"]) if match["bonus"] else 0)

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")

    def chance_of(self, total: int) -> Fraction:
        """Of at least that much."""
        below = total - self.bonus - 1
        # The rolls that fall short: dice with no top face, less those where some pass their real one.
        short = sum(
            (-1) ** over * comb(self.count, over) * comb(below - over * self.sides, self.count)
            for over in range(self.count + 1)
            if below >= over * self.sides
        )
        return 1 - Fraction(short, self.sides**self.count)
