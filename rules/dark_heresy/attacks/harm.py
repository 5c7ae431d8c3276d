"""Moved to `rules.dark_heresy.core.harm`. Release 0.1 offered these names here."""

from rules.dark_heresy.core.harm import lose_wounds, tire, wound

__all__ = ["lose_wounds", "tire", "wound"]
