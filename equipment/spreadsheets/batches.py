"""The rows that an import adds and changes, checked one by one and then written together."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from campaign import rows
from campaign.journal import Change
from campaign.models import Recorded
from campaign.services.edits import Values, differences
from equipment.models import ItemFigures
from equipment.spreadsheets.tables import Line, Table
from rules.fields import Fields
from rules.qualities.reminders import unheeded

MAX_LISTED = 200
ONLY_A_NAME = "Only a name: if this is a section heading, take it out of the sheet"


def is_new(row: Recorded) -> bool:
    return row._state.adding


@dataclass
class Batch:
    change: Change
    table: Table
    new: list[Any] = field(default_factory=list)
    drafts: list[Any] = field(default_factory=list)
    added: int = 0
    changed: int = 0
    # What the first rows do, in words.
    listed: list[dict[str, Any]] = field(default_factory=list)
    # Rules that the import breaks, and that the GM may overrule.
    objections: list[str] = field(default_factory=list)
    # Qualities and talents that will do nothing, each with the first row to have it.
    unheeded: dict[str, int] = field(default_factory=dict)

    def warn(self, line: Line, news: Iterable[str]) -> None:
        for each in news:
            self.unheeded.setdefault(each, line.number)

    def put(self, row: Recorded, values: Values, declared: Mapping[str, Fields]) -> dict[str, Any]:
        """Gives the row these values, unsaved. Returns the old value of each field that changes."""
        values = dict(values)
        for name, fields in declared.items():
            current = getattr(row, name)
            merged = fields.merge(current, values.get(name, {}), name)
            values[name] = merged if is_new(row) or merged != fields.defaults | current else current
        if is_new(row):
            for name, value in rows.cleaned(row, {"name": str(row), **values}).items():
                setattr(row, name, value)
            self.new.append(row)
            return {}
        old = {name: was for name, value in values.items() if (was := getattr(row, name)) != value}
        if not old or not self.change.draft(row, **{name: values[name] for name in old}):
            return {}
        self.drafts.append(row)
        return old

    def report(
        self,
        line: Line,
        row: Recorded,
        old: Values,
        declared: Mapping[str, Fields],
        *more: str,
        title: str = "",
    ) -> None:
        if not (is_new(row) or old or more):
            return
        if isinstance(row, ItemFigures) and (is_new(row) or "traits" in old):
            self.warn(line, unheeded(self.change.rules.lexicon, row.traits))
        self.added += is_new(row)
        self.changed += not is_new(row)
        if len(self.listed) < MAX_LISTED:
            details = [text for name, was in old.items() for text in differences(row, name, was, declared)]
            if is_new(row) and line.values.keys() == {"name"} and self.table.has_details:
                details.append(ONLY_A_NAME)
            self.listed.append(
                {
                    "row": line.number,
                    "name": title or str(row),
                    "new": is_new(row),
                    "details": [*details, *more],
                }
            )
