"""The ways in which a request can be refused. A refusal never changes anything."""

from collections.abc import Mapping


class Refusal(Exception):
    code: str

    @property
    def detail(self) -> str:
        return str(self)


class Invalid(Refusal):
    """Malformed or impossible input. Nested fields are named with dots: `stats.ws`."""

    code = "invalid"

    def __init__(self, errors: Mapping[str, str]) -> None:
        super().__init__(" ".join(f"{field}: {message}" for field, message in errors.items()))
        self.errors = dict(errors)


class NotAllowed(Refusal):
    """Possible, but against the rules. The GM can override it."""

    code = "not_allowed"
