"""What is wrong with what a screen shows, for someone with poor sight, a screen reader or a phone."""

import sys
from pathlib import Path

AXE = Path(sys.prefix, "axe/node_modules/axe-core/axe.min.js")
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# The only rules that a change of theme can affect, and then a change of width.
COLOUR = ["color-contrast", "link-in-text-block"]
LAYOUT = ["target-size", "scrollable-region-focusable", "button-name", "link-name", "label"]
LAPTOP, SMALL_PHONE = {"width": 1440, "height": 900}, {"width": 360, "height": 740}
CHECKS = Path(__file__).with_suffix(".js")


def problems(page):
    """Opens every fold, and leaves the page at a laptop's width in the light theme."""
    if not page.evaluate("'audit' in window"):
        # Unlike a script element, this is outside the content security policy, which stays on.
        page.evaluate(f"{AXE.read_text()}\n{CHECKS.read_text()}")
    page.evaluate("audit.unfold()")
    page.set_viewport_size(SMALL_PHONE)
    found = _run(page, "360 px", "[...audit.sideways(), ...audit.smallTargets()]")
    found += _run(page, "360 px", f"audit.axe({LAYOUT})")
    page.set_viewport_size(LAPTOP)
    page.emulate_media(color_scheme="dark")
    found += _run(page, "dark", f"audit.axe({COLOUR})")
    page.emulate_media(color_scheme="light")
    return found + _run(page, "light", f"audit.axe({WCAG_22_AA})")


def _run(page, view, check):
    return [f"{view}: {problem}" for problem in page.evaluate(check)]
