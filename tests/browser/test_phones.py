"""Nothing to press or read is under a notch or a home bar, whichever way the phone is held."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import dialog, expect_toast, fill_character, press, start_campaign

HELD = {
    "upright": ({"width": 390, "height": 844}, {"left": 0, "right": 0, "bottom": 34}),
    "sideways": ({"width": 844, "height": 390}, {"left": 47, "right": 47, "bottom": 21}),
}
OUTSIDE = """([css, insets]) => [...document.querySelectorAll(css)].filter((each) => {
  const box = each.getBoundingClientRect();
  const low = each.closest(".tabs, #toasts, dialog") && box.bottom > innerHeight - insets.bottom + 1;
  return box.width && (low || box.left < insets.left || box.right > innerWidth - insets.right);
}).map((each) => each.textContent.trim())"""


@pytest.mark.parametrize("held", HELD)
def test_everything_is_inside_the_safe_area(server, new_page, held):
    viewport, insets = HELD[held]
    phone = new_page(phone=True, viewport=viewport)
    phone.add_init_script("delete Element.prototype.checkVisibility")
    phone.context.new_cdp_session(phone).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    start_campaign(phone, server, "Dark Heresy")
    press(phone, "Make a character")
    fill_character(phone, "Kael", {})

    press(phone, "Wounds up by 1")
    expect_toast(phone, "Wounds +1")
    assert phone.evaluate(OUTSIDE, [".masthead a, main :is(h1, .panel), .toast", insets]) == []

    press(phone, "Edit")
    expect(dialog(phone)).to_be_visible()
    assert phone.evaluate(OUTSIDE, ["dialog footer button", insets]) == []
