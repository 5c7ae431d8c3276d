"""Going down: the conditions that follow from damage and its limits, whichever of the two moved."""

from dataclasses import replace

from rules.conditions import Condition
from rules.effects import AddCondition, EndCondition
from rules.sheet import Sheet
from rules.sheet_rules import SheetRules


def crossings(
    system: SheetRules, before: Sheet, after: Sheet, harmed: str = ""
) -> list[AddCondition | EndCondition]:
    """What begins or ends now that a sheet has changed. `harmed` is a track that has just risen.

    Only a crossing counts, so a GM can rule that someone past their limit is up, until more of that harm.
    """
    if not (before.health or after.health):
        return []
    held = system.collapses(replace(before, health={**before.health, harmed: 0}) if harmed else before)
    return [
        AddCondition(after.id, Condition(name)) if holds else EndCondition(after.id, name)
        for name, holds in system.collapses(after).items()
        if holds != held[name]
    ]
