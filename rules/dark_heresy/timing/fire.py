"""Moved to `rules.dark_heresy.core.fire`. Release 0.1 offered these names here."""

from rules.dark_heresy.core.fire import FROM_A_FLAME_WEAPON, ON_FIRE, ignite, lit_by_flame_weapon

__all__ = ["FROM_A_FLAME_WEAPON", "ON_FIRE", "ignite", "lit_by_flame_weapon"]
