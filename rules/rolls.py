"""What every game's tests have in common, whether they roll a d100 or a pool."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol, Self

from rules.audience import Audience
from rules.dice import Dice
from rules.modifiers import Term


@dataclass(frozen=True)
class Rolled:
    success: bool
    # A failure bad enough to botch a repair.
    fumbled: bool
    working: str


class DiceTest(Protocol):
    @property
    def dice(self) -> str:
        """What to roll: `1d100`, `7d6`."""

    @property
    def needs(self) -> str:
        """What passes, short enough for a table: `≤ 35`, `7d6 DN 3`."""

    @property
    def fumbles_on(self) -> str:
        """What makes a failure a fumble."""

    @property
    def working(self) -> str:
        """The sum that sets the test, before any roll."""

    @property
    def terms(self) -> tuple[Term, ...]:
        """Every modifier in it."""

    def adjusted(self, without: Collection[str], more: Iterable[Term]) -> Self:
        """With the modifiers of these labels left out, and others added."""

    @property
    def chance(self) -> Fraction: ...

    @property
    def fumble_chance(self) -> Fraction: ...

    def roll(self, dice: Dice, label: str, audience: Audience | None = None) -> Rolled: ...
