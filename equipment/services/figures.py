"""Checks the figures that items and catalogue entries share."""

import re
from typing import Any

from campaign.journal import Change
from campaign.services.edits import Values, checked, with_modifiers
from equipment.models import ItemFigures
from rules.combat.figures import QUALITIES
from rules.qualities.reminders import unheeded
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


def name_unheeded(change: Change, row: ItemFigures) -> None:
    """Call it after the summary, whose audience it shares."""
    for news in unheeded(change.rules.lexicon, row.traits):
        change.note(news, rule=QUALITIES)


def split_traits(text: str) -> list[str]:
    return re.split("[,;\n]", text)


def clean_traits(value: object) -> list[str]:
    words = split_traits(value) if isinstance(value, str) else value
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise ValueError("Give a list of words.")
    # Spaces and brackets do not count, or the longest could not be exported and read back.
    lengths = (min(len(word), len(key_of(word))) for word in words)
    if len(words) > MAX_TRAITS or any(length > MAX_TRAIT_LENGTH for length in lengths):
        raise ValueError(f"Give at most {MAX_TRAITS} traits, of up to {MAX_TRAIT_LENGTH} characters each.")
    return list(dict.fromkeys(filter(None, map(key_of, words))))
