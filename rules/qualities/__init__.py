"""Weapon qualities, talents, creature traits, mods and ammunition: one kind of thing, written as data."""
