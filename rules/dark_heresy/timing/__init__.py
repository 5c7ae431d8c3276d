"""Held actions, overwatch, stun and fire."""
