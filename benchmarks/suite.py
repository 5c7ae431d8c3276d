"""Every benchmark, each against a newly started server."""

from collections.abc import Callable, Collection, Iterator
from time import perf_counter

from benchmarks import crowds, foresight, imports, pages
from benchmarks.figures import HEADING, Timing, under
from benchmarks.server import Browser, serving
from campaign.models import User
from quartermaster import installation


def start(browser: Browser, gm: User) -> Iterator[str]:
    def until_it_answers() -> float:
        started = perf_counter()
        with serving() as server:
            Browser(server, gm).get("/healthz")
            return 1000 * (perf_counter() - started)

    yield under(
        "`quartermaster serve`, until it answers", Timing([until_it_answers() for _ in range(5)]), 2000
    )


# Those that fill the database come last.
BENCHMARKS: tuple[Callable[[Browser, User], Iterator[str]], ...] = (
    pages.screens,
    pages.fault_tests,
    foresight.odds,
    foresight.forecast,
    crowds.one_table,
    crowds.a_club,
    imports.imports,
    pages.history,
    start,
)


def run(only: Collection[str]) -> None:
    installation.migrate()
    gm = User.objects.create_user("gm", is_admin=True)
    print(HEADING)
    for benchmark in BENCHMARKS:
        if not only or benchmark.__name__ in only:
            with serving() as server:
                for line in benchmark(Browser(server, gm), gm):
                    print(line, flush=True)
