"""Carried weight: the sum through nested containers, with its explanation."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from rules.gear import NOT_CARRIED, Gear, Kind

NOTHING = Decimal(0)
FREE_CONTENTS = "free_contents"

# The share of an item's weight that counts, and why it is not all of it.
Share = tuple[Decimal, str]
IN_FULL: Share = (Decimal(1), "")


class LoadStatus(StrEnum):
    OK = "ok"
    ENCUMBERED = "encumbered"
    OVERLOADED = "overloaded"


@dataclass(frozen=True)
class Weighed:
    gear: Gear
    depth: int
    counted: Decimal
    note: str


@dataclass(frozen=True)
class Load:
    lines: tuple[Weighed, ...]
    carried: Decimal
    limit: Decimal | None
    status: LoadStatus
    # Where the limit comes from, and what being over it costs.
    basis: str = ""
    penalty: str = ""


def weigh(gear: Iterable[Gear], share: Callable[[Gear], Share] | None = None) -> tuple[Weighed, ...]:
    """Every item, each followed by its contents or its mods, with the weight that it adds."""
    inside = _by_container(gear)

    def visit(item: Gear, depth: int, excuse: str, free: Decimal) -> Iterator[Weighed]:
        excuse = excuse or _why_not_counted(item)
        part, note = (NOTHING, excuse) if excuse else share(item) if share else IN_FULL
        counted = item.weight * item.quantity * part
        if free and counted:
            counted, note = max(NOTHING, counted - free), "its case carries it free"
        yield Weighed(item, depth, counted, note)
        free = max(NOTHING, free - item.weight * item.quantity)
        if FREE_CONTENTS in item.traits and item.capacity and item.usable:
            free = max(free, item.capacity * item.quantity)
        for content in inside.get(item.id, ()):
            yield from visit(content, depth + 1, excuse, free)
            if free:
                free = max(NOTHING, free - _gross(content, inside))

    return tuple(line for item in inside.get(None, ()) for line in visit(item, 0, "", NOTHING))


def carried(lines: Iterable[Weighed]) -> Decimal:
    return sum((line.counted for line in lines), NOTHING)


def contents_weight(container: Gear, gear: Iterable[Gear]) -> Decimal:
    """What a container really holds, whether or not that counts towards the load."""
    return _gross(container, _by_container(gear)) - container.weight * container.quantity


def _by_container(gear: Iterable[Gear]) -> dict[str | None, list[Gear]]:
    inside = defaultdict(list)
    for item in gear:
        inside[item.fitted_to or item.container].append(item)
    return inside


def _gross(item: Gear, inside: dict[str | None, list[Gear]]) -> Decimal:
    return sum((_gross(each, inside) for each in inside.get(item.id, ())), item.weight * item.quantity)


def _why_not_counted(item: Gear) -> str:
    if item.hindrances & NOT_CARRIED:
        return "dropped"
    return "fitted" if item.kind == Kind.CYBERNETIC and item.equipped else ""
