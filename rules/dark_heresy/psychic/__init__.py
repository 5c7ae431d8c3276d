"""Psychic powers."""
