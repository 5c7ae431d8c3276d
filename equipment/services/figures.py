"""Checks the figures that items and catalogue entries share."""

import re
from typing import Any

from campaign.journal import Change
from campaign.services.edits import Values, checked, with_modifiers
from rules.spelling import key_of
from rules.system import System

MAX_TRAITS = 30
MAX_TRAIT_LENGTH = 40


def figure_units(rules: System) -> dict[str, tuple[str, ...]]:
    """What may follow the number, in a form's box or a spreadsheet's cell."""
    weight = rules.weight_units
    return {"weight": weight, "capacity": weight, "fault_chance": ("%",), "power_lasts": ("games", "game")}


def clean_figures(change: Change, values: Values) -> dict[str, Any]:
    """All but the profile, which is merged by key."""
    clean = with_modifiers(change, values)
    if "traits" in clean:
        clean["traits"] = checked("traits", lambda: clean_traits(values["traits"]))
    # Tables write "none" as a blank, a dash or a 0.
    for name in clean.keys() & {"fault_chance", "weight"}:
        clean[name] = clean[name] or 0
    for name in clean.keys() & {"power_lasts", "charges"}:
        clean[name] = clean[name] or None
    return clean


def clean_traits(value: object) -> list[str]:
    words = re.split("[,;\n]", value) if isinstance(value, str) else value
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise ValueError("Give a list of words.")
    if len(words) > MAX_TRAITS or any(len(word) > MAX_TRAIT_LENGTH for word in words):
        raise ValueError(f"Give at most {MAX_TRAITS} traits, of up to {MAX_TRAIT_LENGTH} characters each.")
    return list(dict.fromkeys(filter(None, map(key_of, words))))
