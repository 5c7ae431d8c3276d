"""Bringing the database and the data folder up to date, and doing nothing when they already are."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.core.management.base import OutputWrapper
from django.core.management.commands.migrate import Command as DjangoMigrate
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import pre_migrate

from quartermaster.backups.databases import applied_migrations
from quartermaster.backups.making import keep_copy_before_migrating
from quartermaster.host import writing_to


@contextmanager
def exclusively() -> Iterator[None]:
    """Commands that start together on one data folder, or on one PostgreSQL database, take turns."""
    with _lock_file("lock") as lock, ExitStack() as held:
        locks.lock(lock, locks.LOCK_EX)
        if connection.vendor == "postgresql":
            database = held.enter_context(closing(_own_connection()))
            database.autocommit = True
            database.execute("SELECT pg_advisory_lock(hashtext('quartermaster'))")
        yield


@contextmanager
def as_a_server() -> Iterator[None]:
    with _lock_file("serving") as lock:
        locks.lock(lock, locks.LOCK_SH)
        yield


@contextmanager
def with_no_server() -> Iterator[None]:
    """Refuses if one is running on this data folder. One that starts meanwhile waits."""
    with _lock_file("serving") as lock:
        if not locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB):
            raise CommandError("The server is running. Stop it first.")
        yield


def migrate() -> None:
    check_database()
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        with copying_first():
            call_command(DjangoMigrate(), interactive=False, verbosity=0)


@contextmanager
def copying_first() -> Iterator[None]:
    """Backs an SQLite database up if a migration is about to change it. Without the copy, none runs."""

    def copy(plan: Sequence[object], verbosity: int, stdout: OutputWrapper, **details: Any) -> None:
        if plan and connection.vendor == "sqlite" and applied_migrations():
            kept = keep_copy_before_migrating()
            if verbosity:
                stdout.write(f"The database as it was is in {kept}.")

    # The signal is sent once for each app.
    sender = apps.get_app_config("campaign")
    pre_migrate.connect(copy, sender)
    try:
        yield
    finally:
        pre_migrate.disconnect(copy, sender)


def collect_static() -> None:
    stamp, fingerprint = Path(settings.STATIC_ROOT, "fingerprint"), _static_fingerprint()
    with writing_to(settings.HOME):
        if not stamp.exists() or stamp.read_text() != fingerprint:
            call_command("collectstatic", interactive=False, clear=True, verbosity=0)
            stamp.write_text(fingerprint)


def check_database() -> None:
    _own_connection().close()
    with _opening_the_database():
        connection.ensure_connection()


def _own_connection() -> Any:
    """Not from the pool, which would keep retrying and then not say why."""
    with _opening_the_database(), connection.wrap_database_errors:
        return connection.Database.connect(**connection.get_connection_params())  # type: ignore[attr-defined]


@contextmanager
def _opening_the_database() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        reason = str(error).partition("\n")[0]
        raise ImproperlyConfigured(f"Cannot open the database: {reason}") from error


def _lock_file(name: str) -> BinaryIO:
    with writing_to(settings.HOME):
        return (settings.HOME / name).open("wb")


def _static_fingerprint() -> str:
    files = sorted(Path(storage.path(name)) for finder in get_finders() for name, storage in finder.list([]))
    listing = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    return hashlib.sha256(repr(listing).encode()).hexdigest()
