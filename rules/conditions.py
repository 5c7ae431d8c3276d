"""Conditions, and how long they last."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

from rules.modifiers import Modifier
from rules.numbers import count, divide

_RATING = re.compile(r" \(?([0-9]{1,3})\)?$")


class Until(StrEnum):
    """In order, from the soonest over to the longest lasting."""

    TURN_ENDS = "turn_ends"
    TURN_STARTS = "turn_starts"
    ROUND_ENDS = "round_ends"
    TURNS = "turns"
    TEST_PASSED = "test_passed"
    ENDED = "ended"


@dataclass(frozen=True)
class KnownCondition:
    reminder: str
    modifiers: tuple[Modifier, ...] = ()
    # Others that come with it, and stay when it ends.
    brings: tuple[str, ...] = ()
    # Further turns of it on someone who already has it are divided by this.
    further_turns_divisor: int = 1
    # It normally lasts for some turns, so whoever adds it by hand is asked how many.
    counted: bool = False
    # It takes a test, or someone else, to end it. So does any that stops them acting.
    binds: bool = False
    # As it reads after "they are", if its name does not.
    phrase: str = ""
    # Others that no rule can give to someone who has it.
    immune: tuple[str, ...] = ()


@dataclass(frozen=True)
class Condition:
    name: str
    modifiers: tuple[Modifier, ...] = ()
    until: Until = Until.ENDED
    # How many more of the bearer's own turns it covers. At 0 it goes when the present one ends.
    turns: int = 0
    # Whose turn ends it.
    timer: str | None = None
    # The test that ends it: a stat or skill, with a modifier or a DN as the game has it.
    test_stat: str = ""
    test_difficulty: int | None = None
    visible: bool = True
    reminder: str = ""
    # What the game itself gives a condition of this name.
    inherent: tuple[Modifier, ...] = ()

    @property
    def unrated(self) -> str:
        """Its name without any rating: "hindered (2)" is "hindered"."""
        return _RATING.sub("", self.name)

    @property
    def rating(self) -> int:
        return int(found[1]) if (found := _RATING.search(self.name)) else 1

    @property
    def timed(self) -> bool:
        return self.until not in (Until.ENDED, Until.TEST_PASSED)

    def time_left(self, timer_name: str = "", *, own: bool = False) -> str:
        whose = "their" if own else f"{timer_name}’s" if timer_name else "a"
        return {
            Until.TURNS: count(self.turns, "turn") if self.turns else "this turn",
            Until.ROUND_ENDS: "this round",
            Until.TURN_STARTS: f"until {whose} turn starts",
            Until.TURN_ENDS: f"until {whose} turn ends",
            Until.TEST_PASSED: "until a test is passed",
            Until.ENDED: "",
        }[self.until]

    def renewed(self, again: "Condition", known: KnownCondition | None) -> "Condition":
        """Turns add up. Otherwise whichever lasts longer stands."""
        if self.until == again.until == Until.TURNS:
            return replace(
                self, turns=self.turns + divide(again.turns, known.further_turns_divisor if known else 1)
            )
        about_to_end = self.until == Until.TURNS and not self.turns
        order = list(Until)
        return again if about_to_end or order.index(again.until) > order.index(self.until) else self
