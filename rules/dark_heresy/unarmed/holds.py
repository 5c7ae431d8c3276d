"""Who has hold of whom. Nobody is in two grapples at once."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.combat.fighting import Readout
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.effects import Lasts, Remember
from rules.sheet import Sheet, Status

HOLDS = "holds"
# The table's last unarmed hit, as the attacker and their target. It is forgotten when the turn passes.
OPENING = "grapple_opening"


@dataclass(frozen=True)
class Grapple:
    controller: Sheet
    held: Sheet


def grapple_of(scene: Scene, sheet: Sheet) -> Grapple | None:
    for controller, held in _holds_with(scene, sheet):
        if held and held.status == Status.ACTIVE and not scene.system.fighting.cannot_act(controller):
            return Grapple(controller, held)
    return None


def held_by(scene: Scene, sheet: Sheet) -> Sheet | None:
    """Whoever has hold of them."""
    grapple = grapple_of(scene, sheet)
    return grapple.controller if grapple and grapple.held.id == sheet.id else None


def holding(scene: Scene, sheet: Sheet) -> Sheet | None:
    """Whoever they have hold of."""
    grapple = grapple_of(scene, sheet)
    return grapple.held if grapple and grapple.controller.id == sheet.id else None


def seize(play: Play, controller: Sheet, held: Sheet) -> None:
    release(play, controller)
    release(play, held)
    play.do(Remember(controller.id, HOLDS, held.id))


def release(play: Play, sheet: Sheet) -> None:
    """Ends their grapple, whichever side of it they are on."""
    play.do(*[Remember(controller.id, HOLDS, None) for controller, _ in _holds_with(play.scene, sheet)])


def lose_grip(play: Play, sheet: Sheet) -> None:
    """A hold does not come back when its controller does."""
    if not grapple_of(play.scene, sheet):
        release(play, sheet)


def leave_opening(play: Play, attacker: Sheet, target: Sheet) -> None:
    play.do(Remember(None, OPENING, [attacker.id, target.id], Lasts.TURN))


def opening_for(scene: Scene, sheet: Sheet) -> Sheet | None:
    """Whoever they have just hit unarmed."""
    attacker, target = scene.recall(None, OPENING, (None, None))
    return scene.sheets.get(target) if attacker == sheet.id else None


def readouts(scene: Scene, sheet: Sheet) -> Iterator[Readout]:
    if held := holding(scene, sheet):
        yield Readout(f"Grappling {held}", public=True, tone="warn")
    elif controller := held_by(scene, sheet):
        yield Readout(f"Held by {controller}", public=True, tone="bad")


def _holds_with(scene: Scene, sheet: Sheet) -> Iterator[tuple[Sheet, Sheet | None]]:
    for each in scene.sheets.values():
        if (held := scene.recall(each, HOLDS)) and sheet.id in (each.id, held):
            yield each, scene.sheets.get(held)
