"""Each of the tracker's buttons and forms that writes: pressed twice, and after someone else got there."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.people import dialog, press, submit_account
from tests.browser.taps import centre_of, stop_the_clock
from tests.servers import Installation

# A slow double tap, which outlasts the first tap's answer and the redraw after it.
BETWEEN_TAPS = 300


@pytest.fixture(scope="module")
def morgan(browser, tmp_path_factory):
    """One server for them all: its address, and the GM's cookies and API."""
    with (
        Installation.prepared(tmp_path_factory.mktemp("fights")) as installation,
        installation.serving() as server,
    ):
        page = browser.new_page()
        page.goto(server.setup_link)
        submit_account(page, "Morgan")
        expect(page.get_by_role("link", name="Start a campaign").first).to_be_visible()
        cookies = page.context.storage_state()
        page.close()
        yield server.url, cookies, server.client(installation.token("Morgan"))


class Fight:
    """Kael, Brute and Mira, in that order. The API stands in for someone on another device."""

    def __init__(self, api, system):
        self.api, self.ids, self.places = api, {}, {}
        self.campaign = f"/campaigns/{api.post('/campaigns/', name='Twice', system=system)['id']}/"
        self.url = f"/encounters/{api.post(f'{self.campaign}encounters/', name='Ambush')['id']}/"
        foes = api.post(f"{self.campaign}sides/", name="Foes")["id"]
        self.add("Kael", 30)
        self.add("Brute", 20, side=foes)
        self.add("Mira", 10)

    def enlist(self, name, **values):
        self.ids[name] = self.api.post(f"{self.campaign}characters/", name=name, **values)["id"]

    def add(self, name="Zorn", initiative=40, **values):
        self.enlist(name, **values)
        place = self.api.post(f"{self.url}combatants/", character=self.ids[name], initiative=initiative)
        self.places[name] = f"/combatants/{place['id']}/"

    def do(self, verb, **body):
        return self.api.post(f"{self.url}{verb}/", **body)

    def sheet(self, name, part=""):
        return f"/characters/{self.ids[name]}/{part}"

    def give(self, slug):
        return self.api.post(self.sheet("Kael", "items/"), catalogue=slug, equipped=True)["id"]

    def act(self, action, **inputs):
        return self.api.post(self.sheet("Kael", f"actions/{action}/"), **inputs)

    def at_brute(self, action, *dice):
        return self.act(action, target=self.ids["Brute"], dice=list(dice))

    def answer(self, **inputs):
        [prompt] = self.api.get(f"{self.campaign}prompts/")["results"]
        return self.api.post(f"/prompts/{prompt['id']}/answer/", **inputs)

    def log(self):
        return [entry["id"] for entry in self.api.get(f"{self.campaign}log/")["results"]]

    def undo(self):
        self.api.post(f"/log/{self.log()[0]}/undo/")


# How things stand when the page is opened.


def prepared(fight):
    pass


def start(fight):
    fight.do("start")


def with_a_spare(fight):
    fight.enlist("Zorn")


def with_a_lurker(fight):
    fight.do("add-enemies", character=fight.ids["Brute"], hidden=True)


def unrolled(fight):
    fight.add(initiative=None)


def armed(fight, weapon="autogun"):
    fight.give(weapon)
    start(fight)


def watching(fight):
    armed(fight)
    fight.act("overwatch")
    fight.do("next-turn")


def hit(fight):
    armed(fight)
    fight.at_brute("attack", 5)


def wounded(fight):
    hit(fight)
    fight.answer(how="take")
    fight.answer(dice=[2])


def planned(fight, *steps):
    weapons = {"shoot": fight.give("boltgun"), "throw_grenade": fight.give("frag-grenade"), "walk": None}
    start(fight)
    actions = [{"name": step, "weapon": weapons[step]} for step in steps]
    fight.api.call("PATCH", fight.sheet("Kael"), {"stats": {"i": 20}})
    fight.act("declare", actions=actions, dice=[4, 4])


def after_a_turn(fight):
    start(fight)
    fight.do("next-turn")


@dataclass(frozen=True)
class Case:
    before: Callable
    # Buttons in turn, of which the last writes. A pair is a box's label, and what is typed in it.
    steps: tuple
    meanwhile: Callable
    # None if it should go ahead all the same.
    refusal: str | None
    system: str = "dark_heresy"


def answers(fight):
    fight.answer(how="take")


def passes(fight):
    fight.do("next-turn")


def ends(fight):
    fight.do("end")


def hurts_brute_again(fight):
    fight.api.post(fight.sheet("Brute", "damage/"), amount=1)


def removes_brute(fight):
    fight.api.call("DELETE", fight.places["Brute"])


ORDER, DONE = "order, have changed", "That has already been done"
SHOT = ("Attack with Autogun", ("To hit", "90"), "Use my roll")
CASES = {
    "start": Case(prepared, ("Start",), Fight.add, ORDER),
    "start with dice": Case(
        unrolled, ("Start", ("Initiative for Zorn", "7"), "Use my roll"), removes_brute, ORDER
    ),
    "delete": Case(prepared, ("Delete",), start, "End Ambush before deleting it"),
    "notes": Case(
        prepared,
        ("Name and notes", ("GM notes", "Mine"), "Save"),
        lambda fight: fight.api.call("PATCH", fight.url, {"gm_notes": "Theirs"}),
        "someone else",
    ),
    "add a side": Case(
        with_a_spare, ("Add", "Add all of The party"), partial(Fight.enlist, name="Ash"), "2 to add"
    ),
    "add someone": Case(
        with_a_spare,
        ("Add", "Zorn"),
        lambda fight: fight.api.post(f"{fight.url}combatants/", character=fight.ids["Zorn"]),
        "already in Ambush",
    ),
    "add enemies": Case(
        prepared,
        ("Add", ("How many", "3"), "Add enemies"),
        lambda fight: (start(fight), ends(fight)),
        "has ended",
    ),
    "reveal at the start": Case(
        with_a_lurker, ("More for Brute 2", "Reveal at the start"), start, "has started"
    ),
    "hide": Case(start, ("More for Brute", "Hide"), passes, None),
    "earlier": Case(start, ("More for Mira", "Earlier"), Fight.add, ORDER),
    "initiative": Case(
        start, ("More for Mira", "Initiative…", ("Initiative", "25"), "Save"), Fight.add, ORDER
    ),
    "remove": Case(start, ("More for Brute", "Remove"), removes_brute, "already been removed"),
    "remove anyway": Case(hit, ("More for Brute", "Remove", "Remove them anyway"), answers, "still waiting"),
    "next turn": Case(start, ("Next turn",), passes, "no turn was passed"),
    "end": Case(armed, ("End the encounter",), lambda fight: fight.at_brute("attack", 5), "still waiting"),
    "end anyway": Case(hit, ("End the encounter", "End it anyway"), ends, "already ended"),
    "undo": Case(after_a_turn, ("Undo the last",), Fight.undo, "already been undone"),
    "undo an attack": Case(wounded, ("Undo, with its answers",), hurts_brute_again, "More has happened"),
    "attack": Case(armed, SHOT, lambda fight: fight.at_brute("attack", 90), DONE),
    "attack, turn passed": Case(armed, SHOT, passes, "The turn has changed"),
    "attack, odds changed": Case(
        armed,
        SHOT,
        lambda fight: fight.api.call("PATCH", fight.sheet("Kael"), {"stats": {"bs": 55}}),
        "It was:",
    ),
    "overwatch": Case(watching, ("Fire overwatch", ("To hit", "90"), "Use my roll"), passes, None),
    "from the menu": Case(
        start, ("All actions…", "Aim Half", "Confirm"), lambda fight: fight.act("aim"), DONE
    ),
    "answer": Case(hit, ("Answer", ("To dodge", "90"), "Use my roll"), answers, "already been answered"),
    "dismiss": Case(hit, ("Dismiss",), answers, "already been answered"),
    "shot before a grenade": Case(
        lambda fight: planned(fight, "shoot", "throw_grenade"),
        ("Shoot: Boltgun", ("To hit", "90"), "Use my roll"),
        lambda fight: fight.at_brute("perform", 90),
        DONE,
        "inquisitor",
    ),
    "one tap": Case(
        lambda fight: planned(fight, "walk", "walk"),
        ("Walk 4 yards",),
        lambda fight: fight.act("perform"),
        DONE,
        "inquisitor",
    ),
    "pool of dice": Case(
        partial(armed, weapon="lasgun"),
        ("Attack with Lasgun", ("To hit", "23"), "Use my roll"),
        passes,
        "The turn has changed",
        "wrath_glory",
    ),
    "glory": Case(start, ("Glory up by 1",), ends, "already ended", "wrath_glory"),
}


@pytest.fixture
def reach(morgan, new_page):
    """Goes as far as the button that writes. If `deaf`, the page hears of nobody else's changes."""
    url, cookies, api = morgan

    def reach(case, *, deaf=False):
        fight, page = Fight(api, case.system), new_page(storage_state=cookies)
        case.before(fight)
        if deaf:
            page.route("**/events/", lambda route: None)
        page.clock.install()
        page.goto(url + fight.url)
        for step in case.steps[:-1]:
            if isinstance(step, str):
                button(page, step).click()
                expect(dialog(page)).to_be_visible()
            else:
                dialog(page).get_by_role("textbox", name=re.compile(step[0])).fill(step[1])
            settled(page)
        return fight, page, button(page, case.steps[-1])

    return reach


def button(page, name):
    scope = dialog(page) if dialog(page).is_visible() else page.locator("main")
    return scope.get_by_role("button", name=re.compile(rf"^{name}( or Full action)?$")).first


def settled(page):
    expect(page.locator(".htmx-request")).to_have_count(0)


@pytest.fixture(autouse=True)
def refusals_are_expected(console_errors):
    yield
    console_errors[:] = [each for each in console_errors if not re.search(r"(of|Code) (404|409)", each)]


@pytest.mark.parametrize("name", [name for name in CASES if "," not in name])
def test_a_double_tap_has_one_effect(reach, name):
    fight, page, control = reach(CASES[name])
    before, spot = fight.log(), centre_of(control)

    with stop_the_clock(page):
        page.mouse.click(*spot)
        expect(page.locator("#toasts .toast")).to_be_visible()
        page.clock.run_for(BETWEEN_TAPS)
        settled(page)
        page.mouse.click(*spot)

    # Each tap on a stepper is meant.
    assert len(fight.log()) - len(before) == (2 if name == "glory" else 1)


@pytest.mark.parametrize("name", CASES)
def test_what_someone_else_has_changed_is_done_as_shown_or_plainly_refused(reach, name):
    case = CASES[name]
    fight, page, control = reach(case, deaf=True)
    case.meanwhile(fight)
    before = fight.log()

    control.click()

    if case.refusal is None:
        expect(page.locator("#toasts .toast > p").first).to_contain_text("Brute")
        assert fight.log()[1:] == before
        return
    expect(page.locator("#dialog [role=alert], #toasts .bad").filter(has_text=case.refusal)).to_be_visible()
    assert fight.log() == before
    boxes = dialog(page).get_by_role("textbox").evaluate_all("boxes => boxes.map((box) => box.value)")
    for _, typed in (step for step in case.steps if isinstance(step, tuple)):
        assert any(typed in each for each in boxes), boxes


def test_the_range_that_is_ticked_is_the_one_that_applies(reach):
    _, page, _ = reach(Case(armed, SHOT, prepared, None))
    distance = dialog(page).get_by_label("Or the distance in metres")
    dialog(page).get_by_text("More options").click()

    distance.press_sequentially("200")
    expect(dialog(page).get_by_label("To 240 m")).to_be_checked()
    expect(distance).to_be_focused()
    expect(dialog(page).get_by_role("status")).to_contain_text("10 long range")

    dialog(page).get_by_label("To 40 m").check()
    expect(dialog(page).get_by_role("status")).to_contain_text("10 short range")
    expect(distance).to_have_value("")
    press(dialog(page), "Use my roll")
    expect(page.locator("#toasts")).to_contain_text("short range")
