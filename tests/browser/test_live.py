import pytest
from playwright.sync_api import expect

from tests.browser.people import dialog, fill_character, follow, invite, press, start_campaign

SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def gm(new_page):
    return new_page()


@pytest.fixture
def player(new_page):
    return new_page(phone=True)


@pytest.fixture
def dashboard(server, gm, player):
    address = start_campaign(gm, server, "Inquisitor")
    invite(gm, player)
    return address


def recruit(gm, dashboard, name):
    gm.goto(dashboard)
    gm.get_by_role("button", name="New character for").click()
    return fill_character(gm, name, {})


def expect_card(page, name):
    expect(page.locator("#live")).to_contain_text(name)


def test_eight_tabs_all_follow_and_carry_on_when_the_one_with_the_stream_goes(gm, player, dashboard):
    tabs = [player.context.new_page() for _ in range(8)]
    for tab in tabs:
        tab.goto(dashboard)

    recruit(gm, dashboard, "Kael")
    for tab in tabs:
        expect_card(tab, "Kael")

    tabs.pop().close()
    hidden = tabs.pop()
    hidden.evaluate(SET_HIDDEN, True)
    recruit(gm, dashboard, "Sister Ilse")
    for tab in tabs:
        expect_card(tab, "Sister Ilse")
    expect(hidden.locator("#live")).not_to_contain_text("Sister Ilse")

    hidden.evaluate(SET_HIDDEN, False)
    expect_card(hidden, "Sister Ilse")


def test_a_refresh_names_itself_so_that_the_server_can_queue_it(gm, player, dashboard):
    with player.expect_request(dashboard) as refresh:
        recruit(gm, dashboard, "Kael")

    assert refresh.value.headers["hx-trigger"] == "live"


def test_half_typed_forms_survive_someone_else_s_change(gm, player, dashboard):
    press(player, "Make a character")
    dialog(player).get_by_label("Name", exact=True).fill("Brother Hal")
    recruit(gm, dashboard, "Kael")
    expect_card(player, "Kael")
    expect(dialog(player).get_by_label("Name", exact=True)).to_have_value("Brother Hal")

    gm.goto(dashboard)
    press(gm, "Start a game")
    press(dialog(gm), "Start")
    follow(gm, "End the game")
    gm.get_by_label("Name").fill("Ambush at the")
    press(dialog(player), "Create")
    expect_card(gm, "Brother Hal")
    expect(gm.get_by_label("Name")).to_have_value("Ambush at the")
    expect(gm.get_by_label("Name")).to_be_focused()


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (["Control+a"], "X"),
        (["Home", "A"], "AXGame 1"),
        (["End", "2", "3", "4", "ArrowLeft"], "Game 123X4"),
        (["End", "2", "Shift+Home", "Shift+ArrowRight"], "GX"),
    ],
)
def test_the_caret_and_the_selection_survive_someone_else_s_change(gm, player, dashboard, keys, expected):
    recruit(gm, dashboard, "Kael")
    gm.goto(dashboard)
    press(gm, "Start a game")
    press(dialog(gm), "Start")
    follow(gm, "End the game")
    gm.get_by_label("Name").focus()
    for key in keys:
        gm.keyboard.press(key)

    press(player, "Make a character")
    fill_character(player, "Brother Hal", {})
    expect_card(gm, "Brother Hal")
    gm.keyboard.type("X")

    expect(gm.get_by_label("Name")).to_have_value(expected)


def test_a_screen_says_when_it_is_cut_off_and_when_it_is_shut_out(gm, player, dashboard, console_errors):
    notice = player.locator("#offline")
    player.context.set_offline(True)
    expect(notice.get_by_text("connection is lost")).to_be_visible()

    recruit(gm, dashboard, "Kael")
    player.context.set_offline(False)
    expect_card(player, "Kael")
    expect(notice).to_be_hidden()
    expect(player.locator("#toasts")).not_to_contain_text("cannot be reached")
    console_errors.clear()

    follow(gm, "Group")
    press(gm, "Remove")
    press(dialog(gm), "Remove")
    expect(notice.get_by_text("no longer in this campaign")).to_be_visible()
    assert all("404" in error for error in console_errors)
    console_errors.clear()
