"""Encounters, turn order, prompts, and running an action."""
