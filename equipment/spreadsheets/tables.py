"""Finds the table in a file, and reads each row's cells by their headings."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, zip_longest
from typing import Any

from campaign.errors import Conflict
from equipment.spreadsheets import text
from equipment.spreadsheets.columns import Column, one_line
from equipment.spreadsheets.grids import (
    MAX_BYTES,
    MAX_ROWS,
    MEGABYTE,
    TOO_MANY_ROWS,
    BadSheet,
    Grid,
    Unreadable,
)
from rules.errors import Invalid
from rules.spelling import key_of

HEADINGS_WITHIN = 20
MAX_HEADING = 60
TOTALS = ("total", "totals", "sum", "grand_total")
_RULED = re.compile(r"[-–—=_*~`\s]{3,}")
ZIP = b"PK\x03\x04"


@dataclass(frozen=True)
class Line:
    """One row of the table. A blank cell gives no value."""

    number: int
    values: dict[str, Any]


@dataclass
class Table:
    # By each column's key, its heading as the sheet has it.
    headings: dict[str, str]
    lines: list[Line] = field(default_factory=list)
    unknown_columns: list[str] = field(default_factory=list)
    # Rows and tabs that are no part of the table.
    skipped: list[str] = field(default_factory=list)
    _problems: list[tuple[int, str]] = field(default_factory=list)

    def complain(self, row: int, column: str, cause: str) -> None:
        where = f", column “{self.headings.get(column, column)}”" if column else ""
        self._problems.append((row, f"Row {row}{where}: {cause}"))

    @contextmanager
    def checking(self, line: Line) -> Iterator[None]:
        """Notes a refusal against this row and goes on, so that one reading finds them all."""
        try:
            yield
        except Invalid as invalid:
            for column, cause in invalid.errors.items():
                self.complain(line.number, column, cause)
        except Conflict as conflict:
            self.complain(line.number, "", conflict.detail)

    @cached_property
    def has_details(self) -> bool:
        """Whether it is more than a list of names."""
        return any(len(line.values) > 1 for line in self.lines)

    @property
    def is_wrong(self) -> bool:
        return bool(self._problems)

    def stop_if_wrong(self) -> None:
        if self.is_wrong:
            raise BadSheet(*(problem for _, problem in sorted(self._problems, key=lambda each: each[0])))


@dataclass(frozen=True)
class Header:
    grid: Grid
    number: int
    cells: Sequence[str]
    columns: Sequence[Column | None]

    @property
    def known(self) -> int:
        return len({column.key for column in self.columns if column})


def read_table(content: bytes, columns: Sequence[Column], title: str) -> Table:
    """In a workbook, the tab called `title` is read if it has a table, or else the one that fits best."""
    grids = _grids(content)
    header = _find_header(grids, columns, title)
    rows = list(islice(header.grid.rows(), HEADINGS_WITHIN + MAX_ROWS + 1))
    if sum(number > header.number for number, _ in rows) > MAX_ROWS:
        raise BadSheet(TOO_MANY_ROWS)
    table = Table({column.key: column.heading for column in columns})
    table.skipped = [f"The tab “{grid.tab}”" for grid in grids if grid.tab != header.grid.tab]
    _read_headings(table, header)
    for number, cells in rows:
        if number < header.number:
            table.skipped.append(f"Row {number}, above the headings")
        elif number == rows[-1][0] and key_of(next(filter(str.strip, cells))) in TOTALS:
            table.skipped.append(f"Row {number}, a total")
        elif len(written := list(filter(str.strip, cells))) == 1 and _RULED.fullmatch(written[0]):
            table.skipped.append(f"Row {number}, a ruled line")
        elif cells != header.cells:
            _read_line(table, header, number, cells)
    return table


def _grids(content: bytes) -> list[Grid]:
    if len(content) > MAX_BYTES:
        raise BadSheet(f"A sheet can be at most {MAX_BYTES // MEGABYTE} MB.")
    if content.startswith(ZIP):
        from equipment.spreadsheets import workbooks

        return workbooks.read(content)
    return text.read(content)


def _find_header(grids: Sequence[Grid], columns: Sequence[Column], title: str) -> Header:
    """The row near the top that names the most columns. That also settles the separator."""
    named = {spelling: column for column in columns for spelling in column.spellings}
    named |= {key_of(column.heading): column for column in columns}
    found, refusal = [], None
    for grid in grids:
        try:
            for number, cells in islice(grid.rows(), HEADINGS_WITHIN):
                matched = [named.get(key_of(cell[:MAX_HEADING])) for cell in cells]
                if named["name"] in matched:
                    found.append(Header(grid, number, cells, matched))
        except BadSheet as bad:
            # Split at the wrong separator, good text can look broken.
            refusal = bad
    if not found:
        raise refusal or BadSheet(
            f"None of the first {HEADINGS_WITHIN} rows has the heading “Name”. Put headings above the table, "
            "with commas, semicolons or tabs between them."
        )
    return max(found, key=lambda header: (key_of(header.grid.tab) == key_of(title), header.known))


def _read_headings(table: Table, header: Header) -> None:
    seen = set()
    for cell, column in zip(header.cells, header.columns, strict=True):
        heading = one_line(cell)[:MAX_HEADING]
        if not column:
            table.unknown_columns += [heading] if heading else []
        elif column.key in seen:
            table.complain(header.number, heading, f"It means the same as “{table.headings[column.key]}”.")
        else:
            seen.add(column.key)
            table.headings[column.key] = heading


def _read_line(table: Table, header: Header, number: int, cells: Sequence[str]) -> None:
    values: dict[str, Any] = {}
    for place, (cell, heading, column) in enumerate(zip_longest(cells, header.cells, header.columns), 1):
        if not cell or cell.isspace():
            continue
        if column:
            try:
                _put(values, column, cell)
            except ValueError as error:
                table.complain(number, column.key, str(error))
        elif heading is None and not header.grid.tab:
            cause = "It has more cells than there are headings. Is a separator missing its quotes?"
            return table.complain(number, "", cause)
        elif (
            not (heading or "").strip() and (name := f"Column {place}, unnamed") not in table.unknown_columns
        ):
            table.unknown_columns.append(name)
    if values.get("name"):
        table.lines.append(Line(number, values))
    elif values:
        table.complain(number, "name", "Give a name.")
    else:
        table.skipped.append(f"Row {number}, with nothing in a known column")
    return None


def _put(values: dict[str, Any], column: Column, cell: str) -> None:
    if isinstance(cell, Unreadable):
        raise ValueError(cell)
    parent, _, key = column.key.rpartition(".")
    value = column.read(cell.strip())
    (values.setdefault(parent, {}) if parent else values)[key] = value
