"""Who may read something: a set of side and character ids. The GM reads everything."""

from collections.abc import Iterable
from functools import reduce
from operator import and_

Audience = frozenset[str]

EVERYONE: Audience = frozenset({"*"})
GM_ONLY: Audience = frozenset()


def shared(audiences: Iterable[Audience]) -> Audience:
    """Those who are in every one of them."""
    return reduce(and_, audiences)


def combined(audiences: Iterable[Audience]) -> Audience:
    """Those who are in any of them."""
    return GM_ONLY.union(*audiences)
