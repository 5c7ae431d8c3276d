"""Bringing the database and the data folder up to date, and doing nothing when they already are."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from quartermaster.host import writing_to


@contextmanager
def exclusively() -> Iterator[None]:
    """Commands that start together on one data folder take turns."""
    with writing_to(settings.HOME):
        lock = (settings.HOME / "lock").open("wb")
    with lock:
        locks.lock(lock, locks.LOCK_EX)
        yield


def migrate() -> None:
    _check_database()
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)


def collect_static() -> None:
    stamp, fingerprint = Path(settings.STATIC_ROOT, "fingerprint"), _static_fingerprint()
    with writing_to(settings.HOME):
        if not stamp.exists() or stamp.read_text() != fingerprint:
            call_command("collectstatic", interactive=False, clear=True, verbosity=0)
            stamp.write_text(fingerprint)


def _check_database() -> None:
    try:
        with connection.wrap_database_errors:
            # Not through the pool, which would retry for half a minute and then not say why.
            connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
        connection.ensure_connection()
    except DatabaseError as error:
        reason = str(error).partition("\n")[0]
        raise ImproperlyConfigured(f"Cannot open the database: {reason}") from error


def _static_fingerprint() -> str:
    files = sorted(Path(storage.path(name)) for finder in get_finders() for name, storage in finder.list([]))
    listing = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    return hashlib.sha256(repr(listing).encode()).hexdigest()
