"""What a rule returns: its working in a player's words, and the changes that follow."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.effects import Effect


@dataclass(frozen=True)
class Outcome:
    text: str
    effects: tuple[Effect, ...] = ()
    result: Mapping[str, Any] = field(default_factory=dict)
