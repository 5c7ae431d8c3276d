"""From a tap until it is painted, on a slow phone, beside release 0.1."""

import json
import re
import shutil
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from django.db import connection
from playwright import sync_api
from playwright.sync_api import Page

from benchmarks import releases
from benchmarks.figures import Timing, against, row, take_turns, under
from benchmarks.releases import BASELINE_NAME, Release
from benchmarks.server import Browser
from campaign.models import User

ROUNDS, SLOWER, LATENCY, QUIET = 10, 4, 40, 1200
# Playwright's tap lifts the finger at once. A person's stays down for about this long.
HELD = 80
TARGETS = {
    "health": ("Health + until the number changes", 0.35),
    "attack": ("An attack, until one’s own tracker shows it", 0.45),
    "watched": ("The same, on another player’s phone", 0.6),
    "page": ("From the dashboard to a sheet, until it has settled", 0.5),
}


class Phone:
    def __init__(self, chromium: sync_api.Browser, release: Release, user: str) -> None:
        url, self.paths, self.requests = f"http://{release.server.address}", release.paths, 0
        context = chromium.new_context(
            base_url=url, viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True
        )
        context.add_cookies([{"name": "sessionid", "value": release.sessions[user], "url": url}])
        context.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        self.page: Page = context.new_page()
        self.page.on("request", self._count)
        self._tools = context.new_cdp_session(self.page)
        self._tools.send("Network.enable")
        unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        self._tools.send("Network.emulateNetworkConditions", {"latency": LATENCY, **unlimited})

    def _count(self, request: sync_api.Request) -> None:
        self.requests += not re.search("/static/|/events/", request.url)

    def slow_down(self, times: int) -> None:
        """Only while it is timed, since Chromium does it by keeping a core busy."""
        self._tools.send("Emulation.setCPUThrottlingRate", {"rate": times})

    def open(self, name: str) -> None:
        self.page.goto(self.paths[name])

    def tap(self, control: sync_api.Locator, *onlookers: "Phone", held: int = 0) -> float:
        """Gives the moment of the tap, once everything has gone quiet."""
        control.evaluate("control => control.scrollIntoView({ block: 'center' })")
        self.page.wait_for_timeout(700)
        box, self.requests = control.bounding_box(), 0
        assert box
        for each in (self, *onlookers):
            each.slow_down(SLOWER)
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        if held:
            self._tools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [spot]})
            self.page.wait_for_timeout(held)
            self._tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            self.page.touchscreen.tap(**spot)
        self.page.wait_for_timeout(QUIET)
        for each in (self, *onlookers):
            each.slow_down(1)
        return float(self.page.evaluate("sessionStorage.down"))

    def watch(self, selector: str) -> None:
        self.page.evaluate("selector => stopwatch.await(selector)", selector)

    def when(self, what: str) -> float:
        return float(self.page.wait_for_function(f"() => stopwatch.{what}").json_value())


class Sitting:
    """One release's phones, and their times."""

    def __init__(self, chromium: sync_api.Browser, release: Release) -> None:
        self.release, self.times = release, defaultdict[str, list[float]](list)
        self.own, self.other = Phone(chromium, release, "player"), Phone(chromium, release, "onlooker")
        self.requests: dict[str, int] = {}

    def play(self) -> None:
        self._change_page()
        self._health()
        self._attack()
        for phone in (self.own, self.other):
            phone.page.goto("about:blank")

    def feel(self) -> None:
        for job, way, held in (("felt", "up", 0), ("held", "down", HELD)):
            self.own.open("sheet")
            button = self.own.page.get_by_role("button", name=f"Wounds {way} by 1")
            button.evaluate("button => stopwatch.feel(button)")
            down = self.own.tap(button, held=held)
            self.times[job].append(self.own.when("felt") - down)

    def _change_page(self) -> None:
        self.own.open("dashboard")
        down = self.own.tap(self.own.page.get_by_role("link", name="Acolyte 0", exact=True).first)
        self._note("page", self.own.when("settled") - down)

    def _health(self) -> None:
        plus = self.own.page.get_by_role("button", name="Wounds up by 1")
        self.own.watch(".stepper")
        down = self.own.tap(plus)
        self._note("health", self.own.when("changed") - down)
        self.times["answered"].append(self.own.when("settled") - down)

    def _attack(self) -> None:
        for phone in (self.own, self.other):
            phone.open("tracker")
        dialog = self.own.page.get_by_role("dialog")
        self.own.page.get_by_role("button", name="Attack with Lasgun").click()
        self.own.page.wait_for_timeout(700)
        dialog.get_by_role("radio", name="Acolyte 11").check()
        self.own.page.wait_for_timeout(400)
        dialog.locator("[name=call]").fill("85")
        for phone in (self.own, self.other):
            phone.watch("#live")
        down = self.own.tap(dialog.get_by_role("button", name="Use my roll"), self.other)
        self._note("attack", self.own.when("changed") - down)
        self.times["watched"].append(self.other.when("changed") - down)
        gm, log = self.release.browser("gm"), f"/api/v1{self.release.paths['dashboard']}log/"
        gm.press(f"/log/{json.loads(gm.read(log))['results'][0]['id']}/undo/")

    def _note(self, job: str, milliseconds: float) -> None:
        self.times[job].append(milliseconds)
        self.requests[job] = self.own.requests

    def timing(self, job: str) -> Timing:
        """The first round warms up."""
        return Timing(self.times[job][1:])


def phone(browser: Browser, gm: User) -> Iterator[str]:
    if connection.vendor != "sqlite":
        return
    with releases.both() as pair, sync_api.sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        then, now = (Sitting(chromium, each) for each in pair)
        for _ in range(ROUNDS + 1):
            then.play()
            now.play()
        for _ in range(ROUNDS + 1):
            now.feel()
    for job, (work, most) in TARGETS.items():
        before = then.timing(job)
        yield against(
            f"Phone: {work}", now.timing(job), before, most, f"{BASELINE_NAME}’s {before.median:.0f} ms"
        )
    answered, was = now.timing("answered"), then.timing("answered").median
    ratio = f"{answered.median / was:.2f} × {BASELINE_NAME}’s {was:.0f} ms"
    yield row("Phone: Health + until the server’s answer is drawn", answered, ratio)
    yield under("Phone: until a button shows a tap that lifts at once", now.timing("felt"), 50)
    yield under(f"Phone: the same, with the finger down for {HELD} ms", now.timing("held"), 50)
    counts = " / ".join(map(str, now.requests.values())), " / ".join(map(str, then.requests.values()))
    work, met = "Phone: requests for a page / health / an attack", set(now.requests.values()) == {1}
    yield row(work, None, f"{counts[0]}, and {counts[1]} in {BASELINE_NAME}", "1 each", met=met)


def cards(browser: Browser, gm: User) -> Iterator[str]:
    if connection.vendor != "sqlite":
        return
    with releases.both() as (then, now):
        fetch = {"then": then, "now": now}
        timed = take_turns(
            {key: partial(each.browser("gm").get, each.paths["cards"]) for key, each in fetch.items()}, 10
        )
    yield against(
        "Twelve printed cards",
        timed["now"],
        timed["then"],
        0.5,
        f"{BASELINE_NAME}’s {timed['then'].median:.0f} ms",
    )
