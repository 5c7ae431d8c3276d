"""A game's report as Markdown, for a group's chat."""

import re

from django.utils.dateformat import format as format_date

from campaign.journal import Tone
from campaign.log import Line
from campaign.models import Game
from campaign.viewer import Viewer
from equipment.report import report, roster

# A colon before a word can start a link or an emoji.
MARKUP = re.compile(r"[\\`*_~|\[\]<>#&$]|:(?=\S)|^[-+=]")
NUMBERED = re.compile(r"^(\d+)([.)])")
# Chats look for mentions after reading backslashes, so only a character in between stops one.
ZERO_WIDTH_SPACE = "\u200b"


def as_markdown(reader: Viewer, game: Game) -> str:
    """GM notes are never in it, whoever the reader is."""
    so_far = " so far" if game.is_open else ""
    blocks = [f"# {escape(game.name)}", f"Maintenance report{so_far}, {format_date(game.played_on, 'j F Y')}"]
    if names := ", ".join(each.name for each in roster(reader, game)):
        blocks.append(f"Played by {escape(names)}.")
    if notes := game.notes.strip():
        # Two spaces keep a line break.
        blocks.append("  \n".join(f"> {escape(line)}" for line in notes.splitlines()))
    for section in report(reader, game):
        blocks += [f"## {section.heading}", "\n".join(map(_bullet, section.lines))]
    return "\n\n".join(blocks) + "\n"


def escape(text: str) -> str:
    """One line that shows as it was typed, and notifies nobody."""
    escaped = MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return NUMBERED.sub(r"\1\\\2", escaped).replace("@", f"@{ZERO_WIDTH_SPACE}")


def _bullet(line: Line) -> str:
    return f"- **{escape(line.text)}**" if line.tone == Tone.BAD else f"- {escape(line.text)}"
