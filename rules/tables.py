"""A game's data, set out for reading in the reference."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


def table(title: str, headings: Sequence[str], rows: Iterable[Iterable[object]]) -> Table:
    return Table(title, headings, [[_cell(value) for value in row] for row in rows])


def bands(highest: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    """The rolls that give each result, from the highest roll for each."""
    low = 1
    for result, high in highest.items():
        yield span(low, high), result
        low = high + 1


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def _cell(value: object) -> str:
    text = str(value)
    return text[:1].upper() + text[1:]
