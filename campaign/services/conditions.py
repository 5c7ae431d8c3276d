"""Conditions, set and ended by hand."""

from campaign.errors import Conflict
from campaign.journal import Change, service
from campaign.models import Character, Condition
from campaign.services.edits import Values, with_modifiers
from rules.audience import Audience

GM_FIELDS = ("modifiers",)
MAX_CONDITIONS = 50


@service("condition.add")
def add_condition(change: Change, character: Character, values: Values) -> None:
    change.viewer.require_control(character)
    change.keep_for_gm(values, GM_FIELDS)
    values = with_modifiers(change, values) | {"name": " ".join(values.get("name", "").lower().split())}
    names = list(character.conditions.values_list("name", flat=True))
    if values["name"] in names:
        raise Conflict(f"{character} is already {values['name']}.")
    if len(names) >= MAX_CONDITIONS:
        raise Conflict(f"A character can have at most {MAX_CONDITIONS} conditions.")
    condition = change.create(Condition(character=character, **values))
    change.tell(f"{character} is {condition}.", witnesses(character, condition), character)
    change.result = {"id": condition.id}


@service("condition.end")
def end_condition(change: Change, condition: Condition) -> None:
    character = condition.character
    change.viewer.require_control(character)
    change.delete(condition)
    change.tell(f"{character} is no longer {condition}.", witnesses(character, condition), character)


def witnesses(character: Character, condition: Condition) -> Audience:
    return character.onlookers if condition.visible else character.audience
