"""The pages work from iOS 15.4, the first with <dialog> and :has(). No browser here is that old."""

import re

import pytest
from django.conf import settings

TOO_NEW = {
    "*.js": r"checkVisibility|\w+Popover|\.to(Sorted|Reversed|Spliced)\(|groupBy|withResolvers|requestSubmit"
    r"|AbortSignal\.(timeout|any)|URL\.(canParse|parse)|\(\?<[=!]|requestIdleCallback|startViewTransition"
    r"|fromAsync|randomUUID",
    "*.css": r"color-mix|light-dark|@container|@scope|@starting-style|subgrid|\dr?lh\b|\dcq[wihb]\b|[{;]\s*&"
    r"|@media[^{]*[<>]|:user-(in)?valid|:popover-open|:modal",
}
ASKS_FIRST = re.compile(r"@supports[^{]*{([^{}]*{[^{}]*})*\s*}")


@pytest.mark.parametrize("kind", TOO_NEW)
def test_nothing_is_used_that_an_older_iphone_lacks(kind):
    sources = {each.name: each.read_text("utf-8") for each in (settings.ASSETS / "static").glob(kind)}

    assert sources
    assert [
        (name, found[0])
        for name, source in sources.items()
        for found in re.finditer(TOO_NEW[kind], ASKS_FIRST.sub("", source))
    ] == []


def test_the_pages_load_the_htmx_that_the_scripts_were_written_for(client, db):
    assert "django_htmx/htmx-2.min.js" in client.get("/setup/").text


def test_text_keeps_its_size_when_the_phone_is_turned():
    styles = (settings.ASSETS / "static/quartermaster.css").read_text("utf-8")

    assert re.search(r"^html {[^}]*-webkit-text-size-adjust: 100%", styles, re.MULTILINE)
