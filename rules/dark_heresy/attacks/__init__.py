"""Attacks, evasion, damage, and what they do to weapons and nerves."""
