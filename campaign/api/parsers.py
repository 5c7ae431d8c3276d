"""Refuses, once and for every route, the JSON that no field or database could take."""

from collections.abc import Mapping
from typing import IO, Any

from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

from campaign.storable import why_unstorable
from rules.errors import Invalid

MAX_DEPTH = 10
MAX_KEYS = 200
MAX_LIST = 5_000
TOO_DEEP = f"Nest at most {MAX_DEPTH} deep."


class ObjectParser(JSONParser):
    # NaN is let in so that the refusal can name its field.
    strict = False

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        try:
            body: object = super().parse(stream, media_type, parser_context)
        except RecursionError:
            raise ParseError(TOO_DEEP) from None
        if not isinstance(body, dict):
            raise ParseError("Send a JSON object.")
        _check(body, (), depth=0)
        return body


def _check(value: object, path: tuple[str, ...], depth: int) -> None:
    if complaint := TOO_DEEP if depth > MAX_DEPTH else _complaint(value):
        raise Invalid({".".join(path): complaint}) if path else ParseError(complaint)
    if isinstance(value, dict):
        for key, each in value.items():
            _check(each, (*path, key), depth + 1)
    elif isinstance(value, list):
        for each in value:
            _check(each, path, depth + 1)


def _complaint(value: object) -> str:
    match value:
        case list() if len(value) > MAX_LIST:
            return f"A list can have at most {MAX_LIST:,} values."
        case dict() if len(value) > MAX_KEYS:
            return f"An object can have at most {MAX_KEYS} keys."
    return why_unstorable(value)
