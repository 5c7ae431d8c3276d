"""The catalogue as a sheet."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from campaign.viewer import Viewer
from equipment.models import CatalogueEntry
from equipment.services.campaigns import OUR_FIGURES
from equipment.services.catalogue import check_entry_count, clean_entry, free_slug
from equipment.spreadsheets.batches import Batch, is_new
from equipment.spreadsheets.columns import (
    NAMESAKE,
    Column,
    declared_column,
    figure_columns,
    model_columns,
    name_column,
)
from equipment.spreadsheets.names import Register
from equipment.spreadsheets.sheets import Record, Sheet, values_of
from equipment.spreadsheets.tables import Line
from equipment.viewer import catalogue_for
from rules.alphabet import alphabetical
from rules.audience import EVERYONE


def columns(viewer: Viewer) -> list[Column]:
    rules = viewer.rules
    [cost] = model_columns(CatalogueEntry, "cost")
    return [
        name_column("item", "item name", "weapon", "equipment", "gear"),
        NAMESAKE,
        *figure_columns(rules),
        replace(cost, heading=rules.cost_label),
        declared_column("availability", rules.availability, none=""),
        *model_columns(CatalogueEntry, "source", "retired"),
    ]


def records(viewer: Viewer) -> Iterator[Record]:
    entries = Register(catalogue_for(viewer))
    starting = viewer.rules.data("catalogue")
    for entry in sorted(entries.rows.values(), key=lambda entry: alphabetical(entry.name)):
        source = "" if entry.source == OUR_FIGURES else entry.source
        values = values_of(entry, namesake=entries.namesake(entry), source=source)
        yield Record(values, starting.get(entry.slug, {}))


def take_in(batch: Batch) -> None:
    change = batch.change
    entries = Register(change.read(catalogue_for(change.viewer)))
    slugs = {entry.slug for entry in entries.rows.values()}
    for line in batch.table.lines:
        with batch.table.checking(line):
            _take_line(batch, line, entries, slugs)
    batch.table.stop_if_wrong()
    check_entry_count(len(slugs))
    change.create_all(batch.new)
    change.save_all(batch.drafts)
    change.wake(EVERYONE)


def _take_line(batch: Batch, line: Line, entries: Register[CatalogueEntry], slugs: set[str]) -> None:
    change, values = batch.change, dict(line.values)
    name, declared = values.pop("name"), {"profile": change.rules.profile}
    make = partial(CatalogueEntry, campaign=change.campaign, name=name)
    entry = entries.claim(line.number, name, values.pop("namesake", None), make)
    if is_new(entry):
        entry.slug = free_slug(name, slugs)
        slugs.add(entry.slug)
    old = batch.put(entry, clean_entry(change, values), declared)
    if old.keys() - {"retired"} and entry.source == OUR_FIGURES:
        change.draft(entry, source="")
    batch.report(line, entry, old, declared)


CATALOGUE = Sheet("catalogue", "Catalogue", columns, records, take_in)
