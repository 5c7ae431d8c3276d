"""Moved to `rules.dark_heresy.strike`. Release 0.1 offered these names here."""

from rules.dark_heresy.strike import Strike

__all__ = ["Strike"]
