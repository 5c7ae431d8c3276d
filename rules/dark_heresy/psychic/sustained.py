"""The powers that a psyker is keeping up."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

from rules.combat.scene import Scene
from rules.dark_heresy.core.holds import SNARED as SNARED
from rules.dark_heresy.psychic.powers import Effect
from rules.effects import Lasts, Remember
from rules.sheet import Sheet, Status

_FACT = "sustained"


@dataclass(frozen=True)
class Sustained:
    # The id of the power on the psyker's sheet.
    power: str
    name: str
    effect: str
    # The psy rating at which it was cast.
    rating: int
    # Ids: whom it was cast on or, for a dome, who stands inside with the psyker.
    targets: tuple[str, ...] = ()
    # The action that it takes in each turn.
    upkeep: str = "free"
    subtle: bool = False

    def snares(self, sheet: Sheet) -> bool:
        return self.effect == Effect.CRUSH and sheet.id in self.targets

    def packed(self) -> dict[str, Any]:
        return asdict(self) | {"targets": list(self.targets)}

    @classmethod
    def unpacked(cls, packed: Mapping[str, Any]) -> Self:
        return cls(**{**packed, "targets": tuple(packed["targets"])})


def is_awake(psyker: Sheet) -> bool:
    return psyker.status == Status.ACTIVE and not psyker.has_condition("unconscious")


def on_record(scene: Scene, psyker: Sheet) -> list[Sustained]:
    """Including those of a psyker who has just fallen, which have yet to be cleared away."""
    return [Sustained.unpacked(each) for each in scene.recall(psyker, _FACT, ())]


def sustained_by(scene: Scene, psyker: Sheet) -> list[Sustained]:
    return on_record(scene, psyker) if is_awake(psyker) else []


def snares_on(scene: Scene, sheet: Sheet) -> int:
    return sum(each.snares(sheet) for psyker in scene.sheets.values() for each in sustained_by(scene, psyker))


def sustaining(scene: Scene, psyker: Sheet, powers: Iterable[Sustained]) -> Remember:
    """What is raised before a fight is still up when it starts."""
    kept = [each.packed() for each in powers]
    return Remember(psyker.id, _FACT, kept or None, Lasts.ENCOUNTER if scene.running else Lasts.GAME)
