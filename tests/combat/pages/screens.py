"""Pressing the buttons on a screen as it was drawn, however long ago that was."""

import json
import re
from html import unescape


def press(screen, words, **more):
    for attributes, inside in re.findall(
        r"<button([^>]*hx-post[^>]*)>(.*?)</button>", screen.html, re.DOTALL
    ):
        if re.sub(r"<[^>]*>", "", inside).strip().startswith(words):
            found = re.findall(r"""([\w-]+)=(["'])(.*?)\2""", attributes)
            button = {name: unescape(value) for name, _, value in found}
            own = {button["name"]: button["value"]} if "name" in button else {}
            return screen.visitor.post(
                button["hx-post"], json.loads(button.get("hx-vals", "{}")) | own | more
            )
    raise AssertionError(f"No “{words}” button in: {screen.text}")
