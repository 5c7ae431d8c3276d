import pytest
from playwright.sync_api import expect

from tests.browser.people import dialog, follow, start_campaign


@pytest.mark.parametrize("phone", [False, True], ids=["laptop", "phone"])
def test_typing_narrows_the_rules_to_excerpts_and_a_tap_opens_one(server, new_page, phone):
    page = new_page(phone=phone)
    start_campaign(page, server, "Dark Heresy")
    follow(page, "Rules")
    box, first = page.get_by_label("Search the rules"), page.locator(".findings li").first

    box.press_sequentially("friendly fire")
    expect(page.get_by_role("status").filter(has_text="“friendly fire”")).to_be_visible()
    expect(first.locator("mark").last).to_have_text("hits an ally")
    first.get_by_role("link", name="Where a miss goes").click()
    expect(dialog(page)).to_contain_text("A stray is one hit")

    page.keyboard.press("Escape")
    box.clear()
    expect(page.get_by_role("navigation", name="Contents")).to_be_visible()
