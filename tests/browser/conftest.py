"""Chromium against a real server.

While Playwright runs, Django refuses queries from the same thread. So these tests use no ORM, and
Playwright stops when they end, not at the end of the whole run as it would by default.
"""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.servers import Installation

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
LAPTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
ASKING_FOR_DICE = "status of 422"
# What htmx logs when a newer request takes the place of an older one.
SUPERSEDED = ("htmx:afterRequest", "htmx:sendAbort")
REPORT_CSP_VIOLATIONS = """
document.addEventListener("securitypolicyviolation", (event) =>
  console.error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI}`));
"""


def pytest_itemcollected(item):
    if not item.get_closest_marker("main_job"):
        item.add_marker(pytest.mark.sweep)


@pytest.fixture(scope="session")
def chromium():
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if not path:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Browser tests need Chromium on PATH. On Debian: apt-get install chromium")
    return path


@pytest.fixture(scope="package")
def playwright(chromium):
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright, chromium, browser_type_launch_args):
    browser = playwright.chromium.launch(executable_path=chromium, **browser_type_launch_args)
    yield browser
    browser.close()


@pytest.fixture
def browser_context_args():
    return {}


@pytest.fixture
def installation(tmp_path):
    """`installation.serving("--demo")` starts a server, and `installation.run(...)` any other command."""
    with Installation.prepared(tmp_path) as installation:
        yield installation


@pytest.fixture
def server(installation):
    """A first run: has `url`, `setup_link` and `log`."""
    with installation.serving() as server:
        yield server


@pytest.fixture
def console_errors():
    """Chromium reports each 4xx response here too. A test that expects one checks it and clears the list."""
    errors = []
    yield errors
    assert not errors, "\n".join(errors)


@pytest.fixture
def new_page(new_context, console_errors):
    """Each call is another person's device, with its own cookies. Options go to Playwright's context."""

    def report(message):
        expected = ASKING_FOR_DICE in message.text or message.text.startswith(SUPERSEDED)
        if message.type == "error" and not expected:
            console_errors.append(f"{message.text} ({message.location['url']})")

    def open_page(*, phone=False, **options):
        context = new_context(**(PHONE if phone else LAPTOP) | options)
        context.add_init_script(REPORT_CSP_VIOLATIONS)
        context.on("console", report)
        context.on("weberror", lambda uncaught: console_errors.append(str(uncaught.error)))
        return context.new_page()

    return open_page


@pytest.fixture
def page(new_page):
    return new_page()
