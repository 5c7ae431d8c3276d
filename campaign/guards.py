"""Makes a service fail loudly if it changes a recorded row behind the journal's back."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

from django.db import connection, models

_WRITE = re.compile(r'\s*(?:INSERT (?:OR \w+ )?INTO|UPDATE|DELETE FROM) "?(\w+)', re.IGNORECASE)
_watching = ContextVar("watching", default=False)


class Unrecorded(RuntimeError):
    """A fault in a service: the change would have had no snapshot, and no undo."""


@contextmanager
def watching(tables: frozenset[str]) -> Iterator[None]:
    """Refuses every write to these tables, except inside `unwatched`."""

    def check(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if _watching.get() and (write := _WRITE.match(sql)) and write[1] in tables:
            raise Unrecorded(f"Write to {write[1]} with change.create, change.update or change.delete.")
        return execute(sql, *rest)

    with _switched(True), connection.execute_wrapper(check):
        yield


def unwatched() -> AbstractContextManager[None]:
    """For the ledger's own writes, and the few that are meant to leave no snapshot."""
    return _switched(False)


@contextmanager
def _switched(on: bool) -> Iterator[None]:
    token = _watching.set(on)
    try:
        yield
    finally:
        _watching.reset(token)


def seal(row: models.Model) -> None:
    """Inside a change, notes the row's values, so that `check_seal` can tell if they were set by hand."""
    if _watching.get():
        vars(row)["_seal"] = _fingerprint(row)


def check_seal(row: models.Model) -> None:
    if not (sealed := vars(row).get("_seal")) or sealed == (now := _fingerprint(row)):
        return
    # A deferred field that has been loaded since is in `now` alone.
    if altered := [name for name, value in sealed.items() if now.get(name) != value]:
        raise Unrecorded(f"{row._meta.label}’s {', '.join(altered)} was changed in place. Use change.update.")


def _fingerprint(row: models.Model) -> dict[str, Any]:
    values = vars(row)
    return {
        name: repr(values[name]) if mutable else values[name]
        for name, mutable in _columns(type(row))
        if name in values
    }


@cache
def _columns(model: type[models.Model]) -> tuple[tuple[str, bool], ...]:
    return tuple(
        (field.attname, isinstance(field, models.JSONField)) for field in model._meta.concrete_fields
    )
