"""Two people's changes to one value, put together so that neither is lost."""

from difflib import SequenceMatcher
from typing import Any


def both_texts(was: str, theirs: str, mine: str) -> str:
    """Where both rewrote a line, both versions stay, theirs first."""
    for whole, longer in ((theirs, mine), (mine, theirs)):
        added = longer.removeprefix(was)
        if longer.startswith(was) and (not was or added[:1].isspace()):
            return "\n".join(filter(None, [whole, added.removeprefix("\n").lstrip(" ")]))
    old, their_lines, my_lines = set(was.splitlines()), theirs.splitlines(), mine.splitlines()
    lines = []
    for kind, start, end, my_start, my_end in SequenceMatcher(None, their_lines, my_lines).get_opcodes():
        if kind == "equal":
            lines += their_lines[start:end]
        else:
            # An old line that only one of them still has was changed or removed by the other.
            differing = their_lines[start:end] + my_lines[my_start:my_end]
            lines += [line for line in differing if not line or line not in old]
    return "\n".join(lines)


def both_ticks(was: list[Any], theirs: list[Any], mine: list[Any]) -> list[Any]:
    """What either ticked, less what either unticked."""
    unticked = set(was) - (set(theirs) & set(mine))
    return [each for each in dict.fromkeys([*theirs, *mine]) if each not in unticked]
