"""What JSON can spell, but a database cannot keep."""

import math
import re

# PostgreSQL cannot store a NUL, and UTF-8 cannot spell half of a surrogate pair.
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def why_unstorable(value: object) -> str:
    """Of an object it reads only the keys, and of a list nothing."""
    match value:
        case str() if _UNSTORABLE.search(value):
            return "Text cannot hold a NUL character or a lone surrogate."
        case float() if not math.isfinite(value):
            return "Give a finite number."
        case dict():
            return why_unstorable("".join(value))
    return ""
