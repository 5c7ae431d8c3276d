"""Modifiers that follow from a character's own load and body, on any test."""

from collections.abc import Iterator

from rules.dark_heresy.load import load
from rules.load import LoadStatus
from rules.modifiers import Term
from rules.sheet import Sheet

MOVEMENT_SKILLS = frozenset({"acrobatics", "athletics", "stealth"})


def circumstances(sheet: Sheet, stat: str, characteristic: str) -> Iterator[Term]:
    if stat in MOVEMENT_SKILLS and load(sheet).status != LoadStatus.OK:
        yield Term("encumbered", -10)
    if characteristic == "fel":
        # It is the look of the thing that counts, working or not.
        bionics = sum("conspicuous" in item.traits and item.equipped for item in sheet.gear)
        if bionics:
            yield Term("conspicuous bionics, except with the Machine Cult", -5 * bionics)
