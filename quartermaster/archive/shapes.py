"""Checking that JSON from an archive is of the shape that the app reads."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from itertools import repeat
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from campaign.storable import why_unstorable
from quartermaster.archive.layout import Column
from rules.errors import Invalid

MAX_DEPTH = 12
YEARS = range(1970, 9000)
WORDS = {
    bool: "true or false",
    int: "a whole number",
    str: "text",
    list: "a list",
    dict: "an object",
    type(None): "null",
}

# A shape is a type, a tuple of types, `[shape]` for a list, `{str: shape}` for any keys, or fixed keys.
# A fixed key that ends in `?` can be left out.
_HEARD = {"text": str, "audience": [str]}
_LOOKUP = {"table": str, "total": int, "victims": [str]}
LOG_SHAPES: Mapping[str, Any] = {
    "summaries": [_HEARD | {"about": [str]}],
    "working": [
        _HEARD
        | {"about": [str], "topic": str, "tone": str, "otherwise": bool, "rule": str, "lookup?": _LOOKUP}
    ],
    "dice": [{"label": str, "sides": int, "faces": [int], "typed": bool, "audience": [str], "said": str}],
    "prompts": [_HEARD | {"id": str, "character": str, "action": str}],
    "characters": {str: bool},
    "mentions": {str: bool},
    "removed_hidden": [str],
}
BASIS_SHAPE = {"skilled": bool, "chance": int, "aids": {str: bool}}
FITTING_SHAPE = {"name": str, "traits": [str], "modifiers": [dict]}
PLAYER_SHAPE = {"name": str, "side": (str, type(None)), "characters": [str]}


@contextmanager
def at(place: str) -> Iterator[None]:
    """Any complaint from inside is given its place in the archive, as in `items[3].weight`."""
    try:
        yield
    except Invalid as refusal:
        errors = {f"{place}.{name}".rstrip("."): text for name, text in refusal.errors.items()}
        raise Invalid(errors) from None
    except ValidationError as refusal:
        raise Invalid({place: " ".join(refusal.messages)}) from None
    except ValueError as refusal:
        raise Invalid({place: str(refusal)}) from None


def check_shape(value: Any, shape: Any) -> None:
    if type(value) is shape:
        return
    if not isinstance(shape, list | dict):
        allowed = shape if isinstance(shape, tuple) else (shape,)
        if type(value) not in allowed:
            raise ValueError(f"Expected {' or '.join(WORDS[each] for each in allowed)}.")
        return
    check_shape(value, type(shape))
    parts: Iterable[tuple[Any, Any]]
    if isinstance(shape, list):
        parts = zip(value, repeat(shape[0]))
    elif str in shape:
        parts = zip(value.values(), repeat(shape[str]))
    elif value.keys() == (keys := _keys_wanted(shape, value)).keys():
        parts = zip(map(value.get, keys), keys.values(), strict=True)
    else:
        raise ValueError(f"Expected an object with just these keys: {', '.join(keys)}.")
    for part, its_shape in parts:
        if type(part) is not its_shape:
            check_shape(part, its_shape)


def _keys_wanted(shape: Mapping[str, Any], value: Mapping[str, Any]) -> dict[str, Any]:
    return {key.rstrip("?"): each for key, each in shape.items() if key[-1] != "?" or key[:-1] in value}


def check_storable(value: Any, depth: int = 0) -> None:
    """A level at a time, with its texts joined, because a long log has millions of short ones."""
    level = [value]
    for _ in range(depth, MAX_DEPTH + 1):
        texts: list[str] = []
        inside: list[Any] = []
        for each in level:
            if isinstance(each, str):
                texts.append(each)
            elif isinstance(each, list):
                inside += each
            elif isinstance(each, dict):
                texts += each
                inside += each.values()
            elif isinstance(each, float) and (reason := why_unstorable(each)):
                raise ValueError(reason)
        if reason := why_unstorable("".join(texts)):
            raise ValueError(reason)
        if not (level := inside):
            return
    raise ValueError(f"Nest at most {MAX_DEPTH} deep.")


def check_columns_storable(row: Mapping[str, Any]) -> None:
    """All at once, which is quick. Only a row that fails is gone through for the column to blame."""
    try:
        # Depth is counted from each column.
        check_storable(row, depth=-1)
    except ValueError:
        for name, value in row.items():
            with at(name):
                check_storable(value)


def column_value(column: Column, value: Any) -> Any:
    """As strict for a column that no form shows as for one that does."""
    if value is None:
        if not column.null:
            raise ValueError("This is needed.")
        return None
    if isinstance(column, models.JSONField):
        if column.has_default():
            check_shape(value, type(column.get_default()))
        return value
    check_shape(value, _spelled_as(column))
    value = column.to_python(value)
    if value == "" and not column.blank:
        raise ValueError("This is needed.")
    if column.choices and value != "" and value not in dict(column.flatchoices):
        raise ValueError(f"Use one of: {', '.join(dict(column.flatchoices))}.")
    if isinstance(value, datetime) and (timezone.is_naive(value) or value.year not in YEARS):
        raise ValueError("Give a time with its zone, such as 2026-03-01T19:30:00+00:00.")
    column.run_validators(value)
    return value


def _spelled_as(column: Column) -> type:
    if isinstance(column, models.BooleanField):
        return bool
    return int if isinstance(column, models.IntegerField) else str
