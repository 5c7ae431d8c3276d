"""An import: one change, which adds and updates by name, or else writes nothing."""

from django.db import transaction

from campaign.journal import Actor, Change, changing
from campaign.models import Entry
from equipment.spreadsheets.batches import Batch
from equipment.spreadsheets.grids import MAX_PROBLEMS
from equipment.spreadsheets.sheets import Sheet
from equipment.spreadsheets.tables import read_table
from rules.audience import GM_ONLY


def import_sheet(actor: Actor, sheet: Sheet, content: bytes) -> Entry:
    actor.viewer.require_gm("import a spreadsheet")
    # Read before taking the lock, so that nobody waits while a file is parsed.
    table = read_table(content, sheet.columns(actor.viewer), sheet.title)
    with changing(actor, f"{sheet.key}.import") as change:
        batch = Batch(change, table)
        sheet.take_in(batch)
        change.forbid(*batch.objections[:MAX_PROBLEMS])
        _tell(change, sheet, batch)
    return change.entry


def preview_sheet(actor: Actor, sheet: Sheet, content: bytes) -> Entry:
    """The import itself, taken back, so that a preview cannot promise anything else."""
    with transaction.atomic():
        entry = import_sheet(actor, sheet, content)
        transaction.set_rollback(True)
    return entry


def _tell(change: Change, sheet: Sheet, batch: Batch) -> None:
    table = batch.table
    warnings = [f"Row {row}: {news}" for news, row in batch.unheeded.items()]
    if len(warnings) > MAX_PROBLEMS:
        warnings[MAX_PROBLEMS:] = [f"And {len(warnings) - MAX_PROBLEMS:,} more like these."]
    change.result = {
        "added": batch.added,
        "changed": batch.changed,
        "unchanged": len(table.lines) - batch.added - batch.changed,
        "rows": sorted(batch.listed, key=lambda listed: listed["row"]),
        "unknown_columns": table.unknown_columns,
        "warnings": warnings,
        "skipped": table.skipped[:MAX_PROBLEMS],
        "overruled": batch.objections[:MAX_PROBLEMS],
    }
    if not (batch.added or batch.changed):
        return
    change.tell(f"{sheet.title} imported: {batch.added:,} added, {batch.changed:,} changed.", GM_ONLY)
    if table.unknown_columns:
        change.note(f"Columns ignored: {', '.join(table.unknown_columns)}")
    for warning in warnings:
        change.note(warning)
