"""The powers that a psyker is keeping up."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass

from rules.combat.scene import Scene
from rules.effects import Remember
from rules.sheet import Sheet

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
    subtle: bool = False
    # Its target is caught in it.
    snares: bool = False


def sustained_by(scene: Scene, psyker: Sheet) -> list[Sustained]:
    kept = scene.recall(psyker, _FACT, ())
    return [Sustained(**each | {"targets": tuple(each["targets"])}) for each in kept]


def sustaining(psyker: Sheet, powers: Iterable[Sustained]) -> Remember:
    kept = [asdict(each) | {"targets": list(each.targets)} for each in powers]
    return Remember(psyker.id, _FACT, kept or None)
