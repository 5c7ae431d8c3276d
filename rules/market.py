"""How gear is come by, in a game that has rules for it."""

from abc import ABC, abstractmethod
from typing import ClassVar

from rules.rolls import DiceTest
from rules.sheet import Sheet


class Market(ABC):
    # The counter that prices are paid from.
    purse: ClassVar[str]
    # What the circumstances can add to a requisition, best first.
    modifiers: ClassVar[range]

    @abstractmethod
    def requisition_test(self, sheet: Sheet, availability: str, modifier: int) -> DiceTest | None:
        """None for something that anyone can have for the asking."""
