"""Clearing out what has expired, for as long as the server runs."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from threading import Event, Thread

from django.core.management import call_command
from django.db import connection

from campaign.retries import forget_old_receipts
from campaign.services.deletion import purge_deleted_campaigns

logger = logging.getLogger(__name__)


def tidy() -> None:
    forget_old_receipts()
    call_command("clearsessions")
    purge_deleted_campaigns()


@contextmanager
def tidying(every: timedelta = timedelta(hours=1)) -> Iterator[None]:
    """Tidies now, and then in the background."""
    _try_to_tidy()
    with repeating(_try_to_tidy, every):
        yield


@contextmanager
def repeating(chore: Callable[[], None], every: timedelta) -> Iterator[None]:
    stopped = Event()

    def keep_at_it() -> None:
        while not stopped.wait(every.total_seconds()):
            chore()

    thread = Thread(target=keep_at_it, name="housekeeping", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()


def _try_to_tidy() -> None:
    try:
        tidy()
    except Exception:
        logger.exception("Could not clear out what has expired. It will be tried again.")
    finally:
        connection.close()
