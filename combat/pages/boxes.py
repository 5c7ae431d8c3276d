"""An action's inputs as a browser shows them and sends them back."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from equipment.pages.gear_rows import GearRow
from rules import fields
from rules.combat.inputs import Pick, Steps
from rules.combat.play import Play

MOST_CHIPS = 12
MAX_JSON = 20_000


@dataclass(frozen=True)
class Box:
    """One input, ready to draw. Its value is the strings that a browser would send back."""

    field: fields.Field
    widget: str
    value: list[str]
    options: list[tuple[str, str]]
    error: str
    given: bool
    # Typing in it can change the other boxes.
    redraws: bool = False
    # The weapon that is chosen in it.
    row: GearRow | None = None


def is_typed(each: fields.Field) -> bool:
    return not isinstance(each, Steps | Pick | fields.Choice | fields.Choices | fields.Flag)


def widget_of(each: fields.Field, play: Play) -> tuple[str, list[tuple[str, str]]]:
    match each:
        case Steps():
            return "steps", [(_step(each, step), label) for label, step in each.options(play)]
        case fields.Choices():
            return "ticks", list(each.options.items())
        case Pick() | fields.Choice():
            listed = each.options(play) if isinstance(each, Pick) else each.options
            options = [(str(key), play.spell(label)) for key, label in listed.items()]
            if isinstance(each, Pick) and each.many:
                return "ticks", options
            none = [] if each.required or each.default is not None else [("", "None")]
            return "chips" if len(options) <= MOST_CHIPS else "select", none + options
        case fields.Flag():
            return "flag", []
    return "number" if isinstance(each, fields.Whole) else "text", []


def _step(steps: Steps, step: object) -> str:
    """The same text for an option and for that option once it has been read."""
    filled = {**steps.fields.defaults, **step} if isinstance(step, Mapping) else step
    return json.dumps(filled, sort_keys=True)


def strings_of(each: fields.Field, value: Any) -> list[str]:
    if isinstance(each, fields.Flag):
        return ["on"] if value else []
    if _is_list(each):
        listed = value if isinstance(value, list) else []
        return [_step(each, step) if isinstance(each, Steps) else str(step) for step in listed]
    return ["" if value is None else str(value)]


def value_of(each: fields.Field, sent: list[str]) -> Any:
    if isinstance(each, fields.Flag):
        return bool(sent)
    if isinstance(each, Steps):
        return [json_object(step) for step in sent if step]
    return sent if _is_list(each) else sent[-1] if sent else None


def _is_list(each: fields.Field) -> bool:
    return isinstance(each, Steps | fields.Choices) or (isinstance(each, Pick) and each.many)


def json_object(text: str | None) -> dict[str, Any]:
    try:
        value = json.loads((text or "{}")[:MAX_JSON])
        # JSON can spell half a character, which no page could be sent with.
        json.dumps(value, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
