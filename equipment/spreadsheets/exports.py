"""A sheet to download, full or empty."""

from collections.abc import Iterable, Mapping
from typing import Any

from campaign.viewer import Viewer
from equipment.spreadsheets import text
from equipment.spreadsheets.catalogue import CATALOGUE
from equipment.spreadsheets.characters import CHARACTERS
from equipment.spreadsheets.columns import NAMESAKE
from equipment.spreadsheets.grids import Cell
from equipment.spreadsheets.items import ITEMS
from equipment.spreadsheets.sheets import Record, Sheet

SHEETS = {sheet.key: sheet for sheet in (CATALOGUE, CHARACTERS, ITEMS)}
FILE_TYPES = {"csv": "text/csv", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}


def write_sheet(viewer: Viewer, sheet: Sheet, file_type: str, records: Iterable[Record]) -> bytes:
    records = list(records)
    numbered = any(record.values[NAMESAKE.key] for record in records)
    columns = [column for column in sheet.columns(viewer) if numbered or column is not NAMESAKE]
    rows: list[list[Cell]] = [[column.heading for column in columns]]
    rows += (
        [column.write(_at(record.values, column.key), _at(record.basis, column.key)) for column in columns]
        for record in records
    )
    if file_type == "csv":
        return text.write(rows)
    from equipment.spreadsheets import workbooks

    return workbooks.write(sheet.title, rows)


def _at(values: Mapping[str, Any], key: str) -> Any:
    parent, _, name = key.rpartition(".")
    return (values.get(parent, {}) if parent else values).get(name)
