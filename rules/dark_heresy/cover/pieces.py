"""Moved to `rules.dark_heresy.core.pieces`. Release 0.1 offered these names here."""

from rules.dark_heresy.core.pieces import (
    ARMS_AND_HEAD,
    Cover,
    Piece,
    Shelter,
    Vehicle,
    audience_of,
    discard,
    keep,
    next_id,
    piece_named,
    pieces,
    shelter_of,
    step_in,
    step_out,
    users_of,
)

__all__ = [
    "ARMS_AND_HEAD",
    "Cover",
    "Piece",
    "Shelter",
    "Vehicle",
    "audience_of",
    "discard",
    "keep",
    "next_id",
    "piece_named",
    "pieces",
    "shelter_of",
    "step_in",
    "step_out",
    "users_of",
]
