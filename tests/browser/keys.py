"""What people do with a keyboard and nothing else."""

from playwright.sync_api import expect

MOST_TABS = 120
FOCUS_SHOWS = """control => {
  const { x, y, width, height } = control.getClientRects()[0];
  const uncovered = control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  return uncovered && getComputedStyle(control).outlineStyle !== "none";
}"""


def tab_to(control):
    """Fails if Tab never gets there, or if the focus cannot be seen when it does."""
    expect(control).to_be_visible()
    control.page.wait_for_load_state()
    for _ in range(MOST_TABS):
        if control.evaluate("control => control === document.activeElement"):
            break
        control.page.keyboard.press("Tab")
    expect(control).to_be_focused()
    # Until then a pointer passes through it, which would count as being covered.
    expect(control).not_to_contain_class("just-drawn")
    assert control.evaluate(FOCUS_SHOWS)


def key_on(control, key="Enter"):
    tab_to(control)
    control.page.keyboard.press(key)


def type_in(box, text):
    tab_to(box)
    box.page.keyboard.type(text)


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def link(scope, name):
    return scope.get_by_role("link", name=name).last
