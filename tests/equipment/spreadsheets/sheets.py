"""Shorthand for sending a sheet and fetching one."""

import io

import pytest
from openpyxl import Workbook

from equipment.spreadsheets.exports import SHEETS, write_sheet
from equipment.spreadsheets.grids import BadSheet
from equipment.spreadsheets.imports import import_sheet
from tests.visitor import nothing_changes


def send(table, content, key="catalogue", **options):
    content = content.encode() if isinstance(content, str) else content
    return import_sheet(table.actor(**options), SHEETS[key], content)


def problems(table, content, key="catalogue"):
    with nothing_changes(), pytest.raises(BadSheet) as refusal:
        send(table, content, key)
    return refusal.value.problems


def export(viewer, key, file_type="csv"):
    return write_sheet(viewer, SHEETS[key], file_type, SHEETS[key].records(viewer))


def workbook(*rows, **formats):
    book, out = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cell, number_format in formats.items():
        book.active[cell].number_format = number_format
    book.save(out)
    return out.getvalue()
