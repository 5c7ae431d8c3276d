"""Moved to `rules.dark_heresy.core.contests`. Release 0.1 offered these names here."""

from rules.dark_heresy.core.contests import challenge, challenger, oppose

__all__ = ["challenge", "challenger", "oppose"]
