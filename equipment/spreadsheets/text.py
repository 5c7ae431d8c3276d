"""CSV, TSV and cells pasted from a sheet."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import webencodings

from equipment.spreadsheets.grids import BadSheet, Cell, Grid

SEPARATORS = "\t;,"
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
NOT_TEXT = "That is neither an xlsx workbook nor UTF-8 text. Save it as “CSV UTF-8” or as xlsx."


def read(content: bytes) -> list[Grid]:
    try:
        text, _ = webencodings.decode(content, "utf-8", errors="strict")
    except UnicodeDecodeError:
        raise BadSheet(NOT_TEXT) from None
    if "\0" in text:
        raise BadSheet(NOT_TEXT)
    return [Grid(partial(_rows, text, separator)) for separator in SEPARATORS]


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=True
    )
    done = 0
    try:
        for cells in reader:
            yield cells
            done += 1
    except csv.Error:
        raise BadSheet(
            f"Row {done + 1}: A cell is far too long, or opens with a quotation mark and ends without one."
        ) from None


def write(rows: Iterable[Sequence[Cell]]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows(map(_defused, row) for row in rows)
    # Without the byte order mark, Excel garbles accents.
    return out.getvalue().encode("utf-8-sig")


def _defused(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell
