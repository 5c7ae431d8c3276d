"""Moved to `rules.dark_heresy.cases`. Release 0.1 offered these names here."""

from rules.dark_heresy.cases import CONCEALS, LATCHED, OPEN_CASES, hidden_in, is_open, shut_in, shut_objection

__all__ = ["CONCEALS", "LATCHED", "OPEN_CASES", "hidden_in", "is_open", "shut_in", "shut_objection"]
