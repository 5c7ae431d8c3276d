"""Working on an SQLite file beside the real database, and moving rows between the two."""

import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, Model
from django.db.utils import ConnectionHandler

SCRATCH = "scratch"
BATCH = 500

Migrations = Collection[tuple[str, str]]


def applied_migrations(alias: str = DEFAULT_DB_ALIAS) -> Migrations:
    return set(MigrationRecorder(connections[alias]).applied_migrations())


def is_from_a_newer_release(alias: str = DEFAULT_DB_ALIAS) -> bool:
    ours = MigrationLoader(None).disk_migrations
    squashed = {key for migration in ours.values() for key in migration.replaces}
    return any(key not in ours and key not in squashed for key in applied_migrations(alias))


def copy_sqlite(source: Path, target: Path) -> None:
    """One moment of the source, whoever is writing to it, in one transaction of the target."""
    with closing(sqlite3.connect(source)) as reading, closing(sqlite3.connect(target)) as writing:
        if reading.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("database disk image is malformed")
        reading.backup(writing)


def migrate_file(path: Path, only: Migrations | None = None) -> Apps:
    """Gives the models as they then are."""
    # The file stands in as the default database, or a data migration could reach the real one.
    with opened(path, DEFAULT_DB_ALIAS) as database:
        executor = MigrationExecutor(database)
        latest = executor.loader.graph.leaf_nodes()
        plan = [
            (migration, backwards)
            for migration, backwards in executor.migration_plan(latest)
            if only is None or (migration.app_label, migration.name) in only
        ]
        return executor.migrate(latest, plan).apps


@contextmanager
def opened(path: Path, alias: str = SCRATCH) -> Iterator[BaseDatabaseWrapper]:
    """Makes an SQLite file this thread's database of that name."""
    options = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    database = ConnectionHandler({DEFAULT_DB_ALIAS: options, alias: options})[alias]
    displaced = connections[alias] if alias in connections.settings else None
    connections[alias] = database
    try:
        with closing(database):
            yield database
    finally:
        del connections[alias]
        if displaced:
            connections[alias] = displaced


def tables_of(apps: Apps) -> dict[str, type[Model]]:
    return {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}


def replace_rows(apps: Apps, *, source: str, target: str) -> None:
    """Foreign keys are checked only at the end, so the tables can come in any order."""
    tables, database = tables_of(apps), connections[target]
    with transaction.atomic(target), database.cursor() as cursor:
        for table, model in tables.items():
            cursor.execute(f"DELETE FROM {database.ops.quote_name(table)}")
            _copy_table(model, source, database)
        # A rollback would not put the sequences back, so they wait until nothing else can fail.
        database.check_constraints()
        for statement in database.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)


def _copy_table(model: type[Model], source: str, target: BaseDatabaseWrapper) -> None:
    """Not by `bulk_create`, which would stamp some dates afresh."""
    fields, quote = model._meta.concrete_fields, target.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    insert = (
        f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    )
    stored = model._base_manager.using(source).order_by().values_list(*(field.attname for field in fields))
    rows = (
        [_prepared(field, value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.iterator(BATCH)
    )
    with target.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)


def _prepared(field: "Field[Any, Any]", value: Any, target: BaseDatabaseWrapper) -> Any:
    # In a column that cannot be NULL, None is JSON's null.
    return None if value is None and field.null else field.get_db_prep_value(value, target)
