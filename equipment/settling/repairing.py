"""The words for a repair, and reading its dice again once its test has changed."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign.journal import Tone
from campaign.models import Character
from equipment.models import Item
from rules.dice import Dice, DiceNeeded
from rules.errors import Invalid
from rules.gear import Gear
from rules.repairs import Mending, Repair

NEWS = {
    "fixed": ("repairs", Tone.GOOD),
    "unchanged": ("fails to repair", Tone.PLAIN),
    "botched": ("botches the repair of", Tone.BAD),
}


def as_seen_by(by: Character, item: Item) -> str:
    return f"their {item}" if item.character_id == by.id else item.title


def rule_for(repair: Repair) -> str:
    return "skilled_repairs" if repair.skilled else "unskilled_repairs"


def basis_of(repair: Repair) -> dict[str, Any]:
    """Healing afterwards, or being handed a better tool, is no correction, so neither is part of it."""
    aids = {each.id: each.usable for each in repair.by.gear if each.modifiers and each.tracked_singly}
    return {"skilled": repair.skilled, "chance": repair.item.fault_chance, "aids": aids}


def has_shifted(basis: Mapping[str, Any], repair: Repair, gear: Mapping[str, Gear]) -> bool:
    """An attempt with no basis stays as it was read."""
    if not basis:
        return False
    aids_differ = any(key in gear and gear[key].usable != was for key, was in basis["aids"].items())
    return aids_differ or (basis["skilled"], basis["chance"]) != (repair.skilled, repair.item.fault_chance)


def read_again(repair: Repair, faces: Sequence[int]) -> tuple[Mending, str] | None:
    """A smaller pool keeps its first dice. None if the faces are too few."""
    try:
        return repair.roll(Dice(faces))
    except (DiceNeeded, Invalid):
        return None
