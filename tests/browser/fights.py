"""What people do on the tracker, in the words on the buttons."""

from playwright.sync_api import expect

from tests.browser.people import dialog, press


def new_encounter(gm, name):
    """From any page of the campaign to the new encounter's tracker, whose address is returned."""
    gm.get_by_role("navigation").get_by_role("link", name="Fight").click()
    press(gm, "New encounter")
    dialog(gm).get_by_label("Name").fill(name)
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("heading", name=name, level=1)).to_be_visible()
    return gm.url


def combatant(page, name):
    return page.locator(".order > li", has=page.get_by_role("link", name=name, exact=True))


def choose(page, label):
    """Picks an option in the open action, and waits for the form to follow."""
    with page.expect_response(lambda response: response.request.method == "POST"):
        dialog(page).get_by_label(label, exact=True).first.check()
    expect(dialog(page).locator(".htmx-request")).to_have_count(0)


def type_roll(page, asked_for, faces):
    """`asked_for` is part of the label of the box."""
    box = dialog(page).locator(".field", has_text=asked_for).locator("[name=call]").last
    box.fill(faces)
    box.press("Enter")
