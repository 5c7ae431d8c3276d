"""Who may read something: a set of side and character ids. The GM reads everything."""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import and_
from typing import TypeVar

Audience = frozenset[str]
T = TypeVar("T")

EVERYONE: Audience = frozenset({"*"})
GM_ONLY: Audience = frozenset()


def shared(audiences: Iterable[Audience]) -> Audience:
    """Those who are in every one of them."""
    return reduce(and_, audiences)


def combined(audiences: Iterable[Audience]) -> Audience:
    """Those who are in any of them."""
    return GM_ONLY.union(*audiences)


def heard(lines: Iterable[T], hears: Callable[[T], bool], otherwise: Callable[[T], bool]) -> list[T]:
    """The lines that one reader gets. An `otherwise` line is only for those who missed the one before."""
    found, heard_last = [], False
    for line in lines:
        if not (otherwise(line) and heard_last) and (heard_last := hears(line)):
            found.append(line)
    return found
