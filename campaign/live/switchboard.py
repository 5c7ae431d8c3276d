"""The streams that are open in this process, by member."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum


class Signal(StrEnum):
    CHANGED = "changed"
    HANG_UP = "hang_up"


class Line:
    """One open stream. Changes that come faster than it can send them count as one."""

    def __init__(self, member_id: str) -> None:
        self.member_id = member_id
        self.open = True
        self._rung = asyncio.Event()
        self._loop = asyncio.get_running_loop()

    def ring(self, signal: Signal) -> None:
        """Safe from any thread."""
        if signal == Signal.HANG_UP:
            self.open = False
        self._loop.call_soon_threadsafe(self._rung.set)

    async def rings_before(self, deadline: float) -> bool:
        try:
            async with asyncio.timeout_at(deadline):
                await self._rung.wait()
        except TimeoutError:
            return False
        self._rung.clear()
        return True


_lines: set[Line] = set()


@contextmanager
def line_for(member_id: str) -> Iterator[Line]:
    line = Line(member_id)
    _lines.add(line)
    try:
        yield line
    finally:
        _lines.remove(line)


def ring(signal: Signal, member_ids: Iterable[str]) -> None:
    wanted = set(member_ids)
    # A copy, because the event loop's thread opens and closes lines meanwhile.
    for line in _lines.copy():
        if line.member_id in wanted:
            line.ring(signal)


def ring_all(signal: Signal) -> None:
    for line in _lines.copy():
        line.ring(signal)
