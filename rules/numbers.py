"""Rounding and printing numbers the way the games do."""

from decimal import Decimal
from fractions import Fraction


def divide(amount: int, by: int) -> int:
    """To the nearest whole, halves up. Python's round() would send halves to even."""
    return (2 * amount + by) // (2 * by)


def half(amount: int) -> int:
    return divide(amount, 2)


def plain(amount: Decimal) -> str:
    """Without trailing zeros or an exponent: 5.2, 100."""
    return f"{amount.normalize():f}"


def signed(amount: int) -> str:
    return f"−{-amount}" if amount < 0 else f"+{amount}"


def percent(chance: Fraction) -> str:
    """To one decimal place, and never 0% or 100% unless it is certain."""
    ways, out_of = chance.as_integer_ratio()
    if 0 < 1000 * ways < out_of:
        return "<0.1%"
    if 0 < 1000 * (out_of - ways) < out_of:
        return ">99.9%"
    return f"{divide(1000 * ways, out_of) / 10:g}%"


def count(amount: int, one: str, many: str = "") -> str:
    return f"{amount} {one if amount == 1 else many or one + 's'}"
