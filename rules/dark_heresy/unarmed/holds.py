"""Moved to `rules.dark_heresy.core.holds`. Release 0.1 offered these names here."""

from rules.dark_heresy.core.holds import (
    GRAPPLING,
    HOLDS,
    OPENING,
    Grapple,
    can_seize,
    grapple_objection,
    grapple_of,
    grappled_with,
    held_by,
    holding,
    leave_opening,
    lose_grips,
    opening_for,
    readouts,
    release,
    seize,
)

__all__ = [
    "GRAPPLING",
    "HOLDS",
    "OPENING",
    "Grapple",
    "can_seize",
    "grapple_objection",
    "grapple_of",
    "grappled_with",
    "held_by",
    "holding",
    "leave_opening",
    "lose_grips",
    "opening_for",
    "readouts",
    "release",
    "seize",
]
