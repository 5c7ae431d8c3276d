"""Rate limits, counted by the clock's minute.

SQLite means one process, so memory will do. On PostgreSQL, each process adds its count to a shared tally
whenever it has a hundredth of the limit to add, so that few requests pay for a write.
"""

import time
from collections import defaultdict
from dataclasses import dataclass
from threading import Lock

from django.conf import settings
from django.db import connection
from django.http import HttpRequest

from campaign.models import Tally

SHARES = 100
ADD_TO_TALLY = """
    INSERT INTO campaign_tally (key, minute, count) VALUES (%s, %s, %s)
    ON CONFLICT (key) DO UPDATE SET count = campaign_tally.count + EXCLUDED.count RETURNING count
"""


@dataclass
class Count:
    total: int = 0
    unshared: int = 0


class Meter:
    """One process's counts for the current minute."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._minute = 0
        self._counts: defaultdict[str, Count] = defaultdict(Count)

    def admits(self, key: str, limit: int, minute: int) -> bool:
        with self._lock:
            if minute > self._minute:
                self._minute, self._counts = minute, defaultdict(Count)
            count = self._counts[key]
            if count.total >= limit:
                return False
            count.total += 1
            count.unshared += 1
            if connection.vendor != "postgresql" or count.unshared < limit // SHARES:
                return True
            share, count.unshared = count.unshared, 0
        shared = _add_to_tally(key, minute, share)
        with self._lock:
            count.total = max(count.total, shared + count.unshared)
        return shared <= limit


def _add_to_tally(key: str, minute: int, share: int) -> int:
    with connection.cursor() as cursor:
        cursor.execute(ADD_TO_TALLY, [f"{minute} {key}", minute, share])
        total: int = cursor.fetchone()[0]
    if total == share:
        Tally.objects.filter(minute__lt=minute - 1).delete()
    return total


_meter = Meter()


def seconds_to_wait(kind: str, who: str) -> int:
    """Counts one more against the limit on this `kind` of thing. 0 if it may go ahead."""
    limit = settings.RATE_LIMITS[kind]
    minute, second = divmod(int(time.time()), 60)
    return 0 if not limit or _meter.admits(f"{kind} {who}", limit, minute) else 60 - second


def address_of(request: HttpRequest) -> str:
    """The server has already put in what a trusted proxy forwarded."""
    return str(request.META.get("REMOTE_ADDR", ""))[:64]
