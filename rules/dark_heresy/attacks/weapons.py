"""Moved to `rules.dark_heresy.core.weapons`. Release 0.1 offered these names here."""

from rules.dark_heresy.core.weapons import (
    at_hand,
    chosen_weapon,
    is_gun,
    is_melee,
    is_melee_weapon,
    is_pistol,
    is_reach_weapon,
    is_weapon,
    likeliest,
    unusable,
    weapon_input,
    wield,
)

__all__ = [
    "at_hand",
    "chosen_weapon",
    "is_gun",
    "is_melee",
    "is_melee_weapon",
    "is_pistol",
    "is_reach_weapon",
    "is_weapon",
    "likeliest",
    "unusable",
    "weapon_input",
    "wield",
]
