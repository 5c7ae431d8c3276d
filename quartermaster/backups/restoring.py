"""Restoring a backup. It is checked and migrated as a temporary file before the database is touched."""

from pathlib import Path

from django.apps import apps
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, transaction

from campaign.models import Campaign, User
from quartermaster import installation
from quartermaster.backups import databases, files
from quartermaster.backups.making import keep_copy


def restore(backup: Path, *, replace: bool) -> Path | None:
    """Gives the copy of what it replaced, if there was anything."""
    with files.explained(f"Cannot restore {backup}"), files.scratch_file() as incoming:
        files.unpack(backup, incoming)
        _check(backup, incoming)
        databases.migrate_file(incoming)
        installation.check_database()
        into = _into_sqlite if connection.vendor == "sqlite" else _into_postgresql
        return into(incoming, replace)


def _check(backup: Path, incoming: Path) -> None:
    with databases.opened(incoming):
        try:
            applied = databases.applied_migrations(databases.SCRATCH)
        except DatabaseError as error:
            raise files.not_a_backup(backup) from error
        if not any(app == Campaign._meta.app_label for app, _ in applied):
            raise files.not_a_backup(backup)
        if databases.is_from_a_newer_release(databases.SCRATCH):
            raise files.too_new(backup)


def _into_sqlite(incoming: Path, replace: bool) -> Path | None:
    """The schema is replaced too, which is how an upgrade is taken back."""
    copy = keep_copy("restoring") if _must_replace(replace) else None
    connection.close()
    databases.copy_sqlite(incoming, connection.settings_dict["NAME"])
    return copy


def _into_postgresql(incoming: Path, replace: bool) -> Path | None:
    _must_replace(replace)
    if databases.is_from_a_newer_release():
        raise CommandError("A newer release has migrated this database. Restore into an empty one.")
    installation.migrate()
    tables = ", ".join(map(connection.ops.quote_name, databases.tables_of(apps)))
    with transaction.atomic(), connection.cursor() as cursor:
        # A server on another machine may be writing. Whatever it gets in before this is in the copy.
        cursor.execute(f"LOCK TABLE {tables} IN EXCLUSIVE MODE")
        copy = keep_copy("restoring") if _must_replace(replace) else None
        with databases.opened(incoming):
            databases.replace_rows(apps, source=databases.SCRATCH, target=DEFAULT_DB_ALIAS)
    return copy


def _must_replace(allowed: bool) -> bool:
    """Whether there is data in the way. Refuses if there is, and replacing it is not allowed."""
    tables = connection.introspection.table_names()
    in_use = any(
        model._meta.db_table in tables and model._base_manager.exists() for model in (User, Campaign)
    )
    if in_use and not allowed:
        raise CommandError("This installation already has data. Add --replace to replace it, keeping a copy.")
    return in_use
