"""Which of a character's tools count, on the sheet and on a test alike."""

from collections.abc import Iterable
from dataclasses import replace

from rules.gear import Gear, Kind
from rules.modifiers import Term
from rules.sheet import Sheet


def counted(sheet: Sheet, terms: Iterable[Term]) -> tuple[Term, ...]:
    """Without those from a tool that is empty, or a spare: two auspexes are not +40."""
    kept: list[Term] = []
    for term in terms:
        if tool := tool_behind(sheet, term):
            spare = any(replace(term, item=each.item) == each for each in kept if each.item != tool.id)
            if spare or tool.charges_left == 0:
                continue
        kept.append(term)
    return tuple(kept)


def tool_behind(sheet: Sheet, term: Term) -> Gear | None:
    item = sheet.item(term.item) if term.item else None
    return item if item and item.kind == Kind.TOOL else None
