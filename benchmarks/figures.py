"""Timings, and the table that they are printed in."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from math import ceil
from statistics import median

from benchmarks.server import Reply

HEADING = "| Work | Median, ms | 95%, ms | Queries | Bytes | Result | Target |\n|---|--:|--:|--:|--:|---|---|"


@dataclass(frozen=True)
class Timing:
    milliseconds: list[float]
    queries: int = 0
    size: int = 0

    @classmethod
    def of(cls, replies: Iterable[Reply]) -> "Timing":
        *_, last = replies = list(replies)
        return cls([1000 * each.seconds for each in replies], last.queries, len(last.body))

    @property
    def median(self) -> float:
        return median(self.milliseconds)

    @property
    def slow(self) -> float:
        """The 95th percentile."""
        return sorted(self.milliseconds)[ceil(0.95 * len(self.milliseconds)) - 1]


def take_turns(requests: Mapping[str, Callable[[], Reply]], rounds: int) -> dict[str, Timing]:
    """Turn about, so that a busy moment on the machine falls on all alike. The first round warms up."""
    rounds_made = [{name: request() for name, request in requests.items()} for _ in range(rounds + 1)]
    return {name: Timing.of(each[name] for each in rounds_made[1:]) for name in requests}


def row(work: str, timing: Timing | None, result: str = "", target: str = "", *, met: bool = True) -> str:
    figures = [""] * 4
    if timing:
        figures = [
            f"{timing.median:.1f}",
            f"{timing.slow:.1f}",
            f"{timing.queries or ''}",
            f"{timing.size or ''}",
        ]
    return f"| {' | '.join([work, *figures, result, target if met else f'{target}: **missed**'])} |"


def against(work: str, timing: Timing, base: Timing, most: float, of: str = "the floor") -> str:
    ratio = timing.median / base.median
    return row(work, timing, f"{ratio:.2f} × {of}", f"{most} ×", met=ratio <= most)


def under(work: str, timing: Timing, milliseconds: int) -> str:
    return row(work, timing, target=f"{milliseconds:,} ms", met=timing.median < milliseconds)
