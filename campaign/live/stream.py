"""One member's server-sent events."""

import asyncio
from collections.abc import AsyncIterator, Callable

from asgiref.sync import sync_to_async
from django.db import DatabaseError, connection

from campaign.live import relay, switchboard

CHANGED = b"data: changed\n\n"
# A comment. It keeps proxies from closing the stream, and lets a screen notice silence.
HEARTBEAT = b":\n\n"
HEARTBEAT_SECONDS = 15


async def events(member_id: str, still_welcome: Callable[[], bool]) -> AsyncIterator[bytes]:
    """The first event comes at once, so that a screen catches up on whatever it missed."""
    check, loop = sync_to_async(_check), asyncio.get_running_loop()
    await sync_to_async(_release_connection)()
    await relay.listening()
    with switchboard.line_for(member_id) as line:
        greeting = CHANGED
        while line.open and await check(still_welcome):
            yield greeting
            greeting, deadline = HEARTBEAT, loop.time() + HEARTBEAT_SECONDS
            while await line.rings_before(deadline) and line.open:
                yield CHANGED


def _check(still_welcome: Callable[[], bool]) -> bool:
    try:
        return still_welcome()
    except DatabaseError:
        return False
    finally:
        _release_connection()


def _release_connection() -> None:
    """Django would keep it until the stream ends, and a few screens would use up the pool."""
    connection.close()
