"""Fault tests: gear that was used in a game may break down after it."""

from collections.abc import Iterable
from fractions import Fraction
from math import prod

from rules.dice import Dice
from rules.effects import SetState
from rules.gear import Gear, State
from rules.outcome import Outcome


def must_test(item: Gear) -> bool:
    return item.fault_chance > 0 and item.used and item.state == State.WORKING


def chance_of_any_fault(items: Iterable[Gear]) -> Fraction:
    """If each of them tests once."""
    return 1 - prod((1 - Fraction(item.fault_chance, 100) for item in items), start=Fraction(1))


def fault_test(item: Gear, dice: Dice) -> Outcome:
    roll = dice.d100(f"Fault test for {item.name}", item.audience)
    working = f"rolled {roll} against {item.fault_chance}%"
    if roll <= item.fault_chance:
        breakdown = SetState(item.id, State.FAULTY)
        return Outcome(f"{working}: it breaks down", (breakdown,), {"roll": roll, "faulty": True})
    return Outcome(f"{working}: it holds", (), {"roll": roll, "faulty": False})
