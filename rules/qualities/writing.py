"""A quality as `read_quality` would read it: for storing, for the API, and for starting a form."""

from dataclasses import fields
from enum import Enum
from typing import Any

from rules.qualities.quality import Amount, Grant, Quality, QualityLine, Rider


def write_quality(quality: Quality) -> dict[str, Any]:
    """All that a GM may write. Within a part, whatever is at its default is left out."""
    return {
        "name": quality.name,
        "sort": quality.sort.value,
        "reminder": quality.reminder,
        "takes": quality.takes.value,
        "usual_rating": quality.usual_rating,
        "lines": [_part(each) for each in quality.lines],
        "grants": [_part(each) for each in quality.grants],
        "riders": [_part(each) for each in quality.riders],
        "immune": list(quality.immune),
        "reminds": [each.value for each in quality.reminds],
    }


def _part(part: QualityLine | Grant | Rider | Amount) -> dict[str, Any]:
    values = ((each, getattr(part, each.name)) for each in fields(part))
    return {each.name: _value(value) for each, value in values if value != each.default}


def _value(value: Any) -> Any:
    match value:
        case Amount():
            return value.constant if value == Amount(value.constant) else _part(value)
        case Enum():
            return value.value
        case tuple():
            return [" or ".join(map(str, row)) for row in value]
    return value
