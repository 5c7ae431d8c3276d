"""Whether an entry from before an upgrade still fits the tables."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django.db import models
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState

from campaign.models import Entry
from campaign.rows import latest_migration

# The type of each column, by its model's label and its own name.
Layout = Mapping[tuple[str, str], str]


def outdated(entry: Entry) -> bool:
    """Whether a column that it would put back has since been removed, renamed or given another type."""
    lost = [_lost_since(app, name) for app, name in entry.schema.items() if name != latest_migration(app)]
    if None in lost:
        return True
    columns = frozenset().union(*filter(None, lost))
    # Checked first, because a page of the log leaves each entry's rows unread.
    return bool(columns) and any(
        (record["model"], column) in columns for record in entry.rows for column in _put_back(record)
    )


def _put_back(record: dict[str, Any]) -> list[str]:
    before, after = record["before"], record["after"]
    if not before:
        return ["id"]
    return [column for column in before if not after or before[column] != after[column]]


@cache
def _lost_since(app: str, migration: str) -> frozenset[tuple[str, str]] | None:
    """None for a migration that this release does not know."""
    loader = MigrationLoader(None)
    if (app, migration) not in loader.graph.nodes:
        return None
    then, now = (
        _layout(loader.project_state((app, name)), app) for name in (migration, latest_migration(app))
    )
    return frozenset(column for column, kind in then.items() if now.get(column) != kind)


def _layout(state: ProjectState, app: str) -> Layout:
    return {
        (f"{app}.{model}", f"{name}_id" if field.is_relation else name): _kind(field)
        for (label, model), table in state.models.items()
        if label == app
        for name, field in table.fields.items()
    }


def _kind(field: "models.Field[Any, Any]") -> str:
    """A longer text or a wider number still holds every earlier value."""
    if isinstance(field, models.CharField | models.TextField):
        return "text"
    return "integer" if isinstance(field, models.IntegerField) else field.get_internal_type()
