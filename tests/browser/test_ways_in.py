"""The forms in `writes.WAYS_IN`, each pressed twice. They load a page, and most of them change the login."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import PASSWORD, follow, press, start_campaign
from tests.browser.taps import double_click

# Before the answer has come, and past the cover that a pointer would meet.
TWICE_AT_ONCE = "button => { button.click(); setTimeout(() => button.click()); }"


def fill_passwords(page, password=PASSWORD):
    for box in page.locator("[type=password]").all():
        box.fill(password)


@pytest.mark.parametrize("second", ["before the answer", "after the answer"])
def test_each_is_sent_once(server, page, tmp_path, second):
    page.clock.install()
    posted = []
    page.on("request", lambda request: request.method == "POST" and posted.append(request.url))

    def twice(name):
        button = page.get_by_role("button", name=name).first
        posted.clear()
        if second == "after the answer":
            double_click(page, button)
        else:
            with page.expect_navigation():
                button.evaluate(TWICE_AT_ONCE)
        assert len(posted) == 1

    def sign_in(name, button, password=PASSWORD):
        page.locator("[name=username]").fill(name)
        fill_passwords(page, password)
        twice(button)
        expect(page.get_by_role("link", name=name, exact=True)).to_be_visible()

    def log_out():
        page.goto(f"{server.url}/account/")
        twice("Log out")
        expect(page.get_by_role("heading", name="Log in")).to_be_visible()

    page.goto(server.setup_link)
    sign_in("Morgan", "Make the account")

    twice("demo")
    page.locator("main a[href^='/campaigns/']:not([href$='new/'], [href$='import/'])").first.click()
    follow(page, "Group")
    (archive := tmp_path / "archive.json").write_bytes(
        page.request.get(server.url + page.get_by_role("link", name="Download").get_attribute("href")).body()
    )
    page.goto(f"{server.url}/campaigns/import/")
    page.get_by_label("Archive").set_input_files(archive)
    twice("Import")
    press(page, "Invite")
    press(page, "Show the QR code")
    invitation = page.get_by_label("Or send this link").input_value()

    page.goto(f"{server.url}/account/")
    fill_passwords(page, "another long password")
    page.get_by_label("Old password").fill(PASSWORD)
    twice("Change password")
    expect(page.locator("#toasts")).to_contain_text("Your password is changed")

    log_out()
    page.goto(invitation)
    sign_in("Robin", "Join")
    log_out()
    sign_in("Morgan", "Log in", "another long password")

    page.goto(f"{server.url}/account/")
    twice("Reset link for Robin")
    page.goto(page.get_by_label("send them the link").input_value())
    fill_passwords(page, "a third long password")
    twice("Save and log in")
    expect(page.get_by_role("link", name="Robin", exact=True)).to_be_visible()


def test_join_tapped_again_after_a_lost_answer_logs_in(server, page, new_page):
    start_campaign(page, server, "Inquisitor")
    follow(page, "Group")
    press(page, "Invite")
    press(page, "Show the QR code")
    phone = new_page(phone=True)
    phone.goto(page.get_by_label("Or send this link").input_value())
    phone.locator("[name=username]").fill("Robin")
    fill_passwords(phone)

    def twice_without_the_first_login(route):
        cookies = phone.context.cookies()
        route.fetch(max_redirects=0)
        phone.context.clear_cookies()
        phone.context.add_cookies(cookies)
        route.fallback()

    phone.route("**/join/**", twice_without_the_first_login)
    press(phone, "Join")

    expect(phone.get_by_role("heading", name="Who will you play?")).to_be_visible()
