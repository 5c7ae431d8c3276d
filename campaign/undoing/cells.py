"""What an entry changed, down to the field or key, and whether two entries meet."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from django.apps import apps

from campaign.models import Entry
from campaign.rows import Picture

# One of an entry's `rows`.
Record = dict[str, Any]
# A row's id; then, unless the whole row came or went, a column; then perhaps a key within that column.
Cell = tuple[str, ...]
ABSENT = object()


class Cells:
    """A whole row overlaps each of its columns, and a column each of its keys."""

    def __init__(self, cells: Iterable[Sequence[str]] = ()) -> None:
        self._exact: set[Cell] = set()
        self._enclosing: set[Cell] = set()
        self.add(cells)

    def add(self, cells: Iterable[Sequence[str]]) -> None:
        for cell in map(tuple, cells):
            self._exact.add(cell)
            self._enclosing.update(cell[:depth] for depth in range(1, len(cell)))

    def overlap(self, cells: Iterable[Sequence[str]]) -> bool:
        return any(
            cell in self._enclosing or any(cell[: depth + 1] in self._exact for depth in range(len(cell)))
            for cell in map(tuple, cells)
        )


def changed_by(entry: Entry) -> list[Cell]:
    return [cell for record in entry.rows for cell in cells_in(record)]


def stated_by(entry: Entry) -> list[Cell]:
    return [cell for record in without_derived(entry.rows) for cell in cells_in(record)]


def without_derived(records: Iterable[Record]) -> Iterator[Record]:
    """As if the settling step had written nothing that it can work out again."""
    for record in records:
        if not (derived := record.get("derived")):
            yield record
        elif "id" not in derived:
            before = record["before"] | {column: record["after"][column] for column in derived}
            if before != record["after"]:
                yield record | {"before": before, "derived": []}


def cells_in(record: Record) -> Iterator[Cell]:
    before, after = record["before"], record["after"]
    if not before or not after:
        yield (record["id"],)
        return
    for column in before:
        if before[column] == after[column]:
            continue
        if column in _keyed_columns(record["model"]):
            old, new = before[column], after[column]
            differing = (key for key in old | new if old.get(key, ABSENT) != new.get(key, ABSENT))
            yield from ((record["id"], column, key) for key in differing)
        else:
            yield record["id"], column


def rows_named_by(entry: Entry) -> Iterator[Cell]:
    """The existence of each row that the entry's rows point at, before or after."""
    for record in entry.rows:
        for picture in filter(None, (record["before"], record["after"])):
            yield from ((value, "id") for name, value in picture.items() if name.endswith("_id") and value)


def value_at(picture: Picture, cell: Cell) -> Any:
    value = picture[cell[1]]
    return value.get(cell[2], ABSENT) if cell[2:] else value


def with_value(picture: Picture, cell: Cell, value: Any) -> Picture:
    if cell[2:]:
        merged = picture[cell[1]] | {cell[2]: value}
        value = {key: each for key, each in merged.items() if each is not ABSENT}
    return picture | {cell[1]: value}


@cache
def _keyed_columns(label: str) -> tuple[str, ...]:
    return tuple(apps.get_model(label).keyed)
