"""Conditions, set and ended by hand."""

from campaign.errors import Conflict
from campaign.journal import Change, service
from campaign.models import Character, Condition
from campaign.rows import cleaned
from campaign.services.edits import Values, checked, with_modifiers
from rules import conditions
from rules.audience import Audience
from rules.conditions import Until
from rules.errors import Invalid

GM_FIELDS = ("modifiers",)
MAX_CONDITIONS = 50


@service("condition.add")
def add_condition(change: Change, character: Character, values: Values) -> None:
    """Turns of a condition that they already have are added on, as the game adds them."""
    change.viewer.require_control(character)
    change.keep_for_gm(values, GM_FIELDS)
    values = with_modifiers(change, values) | {"name": " ".join(values.get("name", "").lower().split())}
    present = {each.name: each for each in change.read(character.conditions.all())}
    if len(present) >= MAX_CONDITIONS:
        raise Conflict(f"A character can have at most {MAX_CONDITIONS} conditions.")
    new = Condition(character=character, **cleaned(Condition(), values))
    _settle_duration(change, new)
    if condition := present.get(new.name):
        known = change.rules.conditions.get(new.name)
        renewed = condition.frozen(change.rules).renewed(new.frozen(change.rules), known)
        if not change.update(condition, **Condition.values_of(renewed)):
            raise Conflict(f"{character} is already {condition}.")
    else:
        condition = change.create(new)
    left = condition.frozen(change.rules).time_left(
        new.timer.name if new.timer and not new.timer.hidden else ""
    )
    change.tell(
        f"{character} is {condition}{f' ({left})' if left else ''}.",
        witnesses(character, condition),
        character,
    )
    change.result = {"id": condition.id}


def _settle_duration(change: Change, condition: Condition) -> None:
    """Keeps only the details that its kind of duration uses. Turns or a test alone say which kind it is."""
    if condition.until == Until.ENDED:
        implied = (
            Until.TURNS if condition.turns else Until.TEST_PASSED if condition.test_stat else Until.ENDED
        )
        condition.until = implied.value
    if condition.until != Until.TURNS:
        condition.turns = 0
    elif not condition.turns:
        raise Invalid({"turns": "Say how many turns it lasts."})
    on_a_turn = condition.until in (Until.TURN_STARTS, Until.TURN_ENDS)
    condition.timer = condition.timer or condition.character if on_a_turn else None
    if condition.until == Until.TEST_PASSED:
        condition.test_stat = checked("test_stat", lambda: change.rules.testable.clean(condition.test_stat))
    else:
        condition.test_stat, condition.test_difficulty = "", None


@service("condition.end")
def end_condition(change: Change, condition: Condition) -> None:
    character = condition.character
    change.viewer.require_control(character)
    change.delete(condition)
    change.tell(f"{character} is no longer {condition}.", witnesses(character, condition), character)


def witnesses(character: Character, condition: Condition | conditions.Condition) -> Audience:
    return character.onlookers if condition.visible else character.audience
