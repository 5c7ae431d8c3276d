"""A frozen snapshot of one character, with their gear."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from typing import Any

from rules.audience import EVERYONE, Audience
from rules.gear import Gear
from rules.modifiers import Modifier, Term, total
from rules.spelling import key_of


class MaintenanceSkill(StrEnum):
    UNSKILLED = "unskilled"
    OWN_KIT = "own_kit"
    SKILLED = "skilled"


class Status(StrEnum):
    ACTIVE = "active"
    CAPTURED = "captured"
    DEAD = "dead"
    RETIRED = "retired"


@dataclass(frozen=True)
class Talent:
    name: str
    modifiers: tuple[Modifier, ...] = ()


@dataclass(frozen=True)
class Condition:
    name: str
    modifiers: tuple[Modifier, ...] = ()


@dataclass(frozen=True)
class Sheet:
    id: str
    name: str
    stats: Mapping[str, Any]
    side: str = ""
    health: Mapping[str, int] = field(default_factory=dict)
    gear: tuple[Gear, ...] = ()
    talents: tuple[Talent, ...] = ()
    conditions: tuple[Condition, ...] = ()
    maintenance_skill: MaintenanceSkill = MaintenanceSkill.UNSKILLED
    status: Status = Status.ACTIVE
    load_limit: Decimal | None = None
    # Who may read this character's numbers.
    audience: Audience = EVERYONE

    def taken(self, track: str) -> int:
        return self.health.get(track, 0)

    def has_condition(self, name: str) -> bool:
        return any(condition.name == name for condition in self.conditions)

    def has_talent(self, name: str) -> bool:
        return any(key_of(talent.name) == key_of(name) for talent in self.talents)

    def terms(self, *targets: str) -> list[Term]:
        """Every modifier to these values that is always on."""
        return [term for target in targets for term in self._standing_terms.get(target, ())]

    def modified(self, target: str, value: int) -> int:
        return value + total(self._standing_terms.get(target, ()))

    @cached_property
    def modifiers(self) -> list[tuple[Modifier, Term]]:
        """Each modifier in force, with the term that it adds to a sum."""
        sources: list[tuple[Talent | Condition | Gear, str | None]] = [
            *((each, None) for each in self.talents),
            *((each, None) for each in self.conditions),
            *((each, each.id) for each in self.gear if each.modifiers and each.in_effect),
        ]
        return [(m, Term(source.name, m.amount, item)) for source, item in sources for m in source.modifiers]

    @cached_property
    def _standing_terms(self) -> dict[str, list[Term]]:
        terms: dict[str, list[Term]] = {}
        for modifier, term in self.modifiers:
            if not modifier.when:
                terms.setdefault(modifier.target, []).append(term)
        return terms
