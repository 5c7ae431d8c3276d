"""Takes the README's screenshots from the demo. It needs Chromium on PATH."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

FOLDER = Path(__file__).parent.parent / "docs" / "screenshots"


@contextmanager
def demo() -> Iterator[str]:
    """Gives the link that makes the first account."""
    command = [sys.executable, "-m", "quartermaster", "serve", "--demo", "--port", "0"]
    with TemporaryDirectory() as home:
        environ = os.environ | {"QUARTERMASTER_HOME": home, "DATABASE_URL": ""}
        with subprocess.Popen(command, env=environ, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            try:
                yield next(line for line in server.stdout if "first account" in line).split()[-1]
            finally:
                server.terminate()


def visit(page: Page, game: str, *links: str) -> None:
    page.locator(".brand").click()
    page.locator("article", has_text=game).get_by_role("link").click()
    for name in links:
        page.get_by_role("link", name=name).first.click()
    page.wait_for_load_state()


def shoot(page: Page, name: str, *, dark: bool = False, phone: bool = False) -> None:
    page.set_viewport_size({"width": 390, "height": 800} if phone else {"width": 1280, "height": 800})
    page.emulate_media(color_scheme="dark" if dark else "light")
    page.mouse.move(0, 0)
    page.screenshot(path=FOLDER / f"{name}.png")


def main() -> None:
    with demo() as link, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(link)
        page.locator("[name=username]").fill("Morgan")
        for box in page.locator("[type=password]").all():
            box.fill("seven pale lanterns")
        page.keyboard.press("Enter")
        page.locator("article").first.wait_for()
        visit(page, "Inquisitor")
        shoot(page, "dashboard")
        visit(page, "Dark Heresy", "Fight")
        shoot(page, "tracker", dark=True)
        visit(page, "Dark Heresy", "Forecast")
        shoot(page, "forecast")
        visit(page, "Wrath & Glory", "Workshop")
        shoot(page, "workshop", dark=True, phone=True)


if __name__ == "__main__":
    main()
