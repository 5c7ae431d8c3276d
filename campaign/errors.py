"""Refusals that come from the state of the campaign, not from its rules."""

from django.http import Http404

from rules.errors import Refusal


class Conflict(Refusal):
    """It cannot be done as things stand, and no override would help."""

    code = "conflict"


class Stale(Refusal):
    """The screen that sent it was out of date."""

    code = "stale"

    def __init__(self, name: str, version: int) -> None:
        super().__init__(f"{name} was changed by someone else in the meantime.")
        self.version = version


class KeyReused(Refusal):
    code = "key_reused"


class Gone(Http404):
    """It was on their screen, and its text says what has become of it."""
