"""The closed set of changes that a rule can ask for. Characters and items are named by id."""

from dataclasses import dataclass

from rules.gear import Hindrance, State


@dataclass(frozen=True)
class Damage:
    """Adds to a track, or heals it if negative."""

    character: str
    track: str
    amount: int


@dataclass(frozen=True)
class SetState:
    item: str
    state: State


@dataclass(frozen=True)
class SetPower:
    item: str
    left: int


@dataclass(frozen=True)
class SetCharges:
    item: str
    left: int


@dataclass(frozen=True)
class UseUp:
    """Takes from a stack."""

    item: str
    quantity: int = 1


@dataclass(frozen=True)
class MarkUsed:
    item: str


@dataclass(frozen=True)
class Unhinder:
    item: str
    hindrance: Hindrance


Effect = Damage | SetState | SetPower | SetCharges | UseUp | MarkUsed | Unhinder
