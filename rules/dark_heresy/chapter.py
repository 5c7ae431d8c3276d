"""Dark Heresy has many rules, so each folder of them says here what it adds to the game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rules.combat.actions import Action
from rules.combat.fighting import Fixture, Readout
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.conditions import KnownCondition
from rules.fields import Field
from rules.sheet import Sheet

Hook = Callable[[Play, Sheet], None]


@dataclass(frozen=True)
class Chapter:
    actions: Sequence[Action] = ()
    conditions: Mapping[str, KnownCondition] = field(default_factory=dict)
    settings: Sequence[Field] = ()
    # These are as the methods of `Fighting`.
    readouts: Sequence[Callable[[Scene, Sheet], Iterable[Readout]]] = ()
    fixtures: Sequence[Callable[[Scene], Iterable[Fixture]]] = ()
    turn_starts: Sequence[Hook] = ()
    turn_ends: Sequence[Hook] = ()
    leaves: Sequence[Hook] = ()
