"""Who has hold of whom. Nobody is in two grapples at once."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.combat.fighting import Readout
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.dark_heresy.core.pairs import engage
from rules.effects import Lasts, Remember
from rules.sheet import Sheet, Status

GRAPPLING = "grappling"
SNARED = "snared"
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


def grapple_objection(play: Play) -> str:
    return f"{play.actor} is in a grapple." if grapple_of(play.scene, play.actor) else ""


def held_by(scene: Scene, sheet: Sheet) -> Sheet | None:
    """Whoever has hold of them."""
    grapple = grapple_of(scene, sheet)
    return grapple.controller if grapple and grapple.held.id == sheet.id else None


def holding(scene: Scene, sheet: Sheet) -> Sheet | None:
    """Whoever they have hold of."""
    grapple = grapple_of(scene, sheet)
    return grapple.held if grapple and grapple.controller.id == sheet.id else None


def grappled_with(scene: Scene, sheet: Sheet) -> Sheet | None:
    return holding(scene, sheet) or held_by(scene, sheet)


def can_seize(scene: Scene, attacker: Sheet, target: Sheet) -> bool:
    able = target.status == Status.ACTIVE and not scene.system.fighting.cannot_act(attacker)
    return able and not (grapple_of(scene, attacker) or grapple_of(scene, target))


def seize(play: Play, controller: Sheet, held: Sheet) -> None:
    release(play, controller)
    release(play, held)
    play.do(Remember(controller.id, HOLDS, held.id), Remember(None, OPENING, None))
    engage(play, controller, held)


def release(play: Play, sheet: Sheet) -> None:
    """Ends their grapple, whichever side of it they are on."""
    play.do(*[Remember(controller.id, HOLDS, None) for controller, _ in _holds_with(play.scene, sheet)])


def lose_grips(play: Play, _: Sheet) -> None:
    """As any turn ends, so that a hold does not come back when its controller recovers."""
    for each in play.scene.sheets.values():
        if not grapple_of(play.scene, each):
            release(play, each)


def leave_opening(play: Play, attacker: Sheet, target: Sheet) -> None:
    play.do(Remember(None, OPENING, [attacker.id, target.id], Lasts.TURN))


def opening_for(scene: Scene, sheet: Sheet) -> Sheet | None:
    """Whoever they have just hit unarmed, and could take hold of."""
    attacker, struck = scene.recall(None, OPENING, (None, None))
    target = scene.sheets.get(struck) if attacker == sheet.id else None
    return target if target and can_seize(scene, sheet, target) else None


def readouts(scene: Scene, sheet: Sheet) -> Iterator[Readout]:
    """Someone hidden is spoken of only on their own row, which only the GM has."""
    rival = grappled_with(scene, sheet)
    if not rival:
        return
    named = sheet.hidden or not rival.hidden
    if held_by(scene, sheet):
        yield Readout(f"Held by {rival}" if named else "Held", public=True, tone="bad")
    elif named:
        yield Readout(f"Grappling {rival}", public=True, tone="warn")


def _holds_with(scene: Scene, sheet: Sheet) -> Iterator[tuple[Sheet, Sheet | None]]:
    for each in scene.sheets.values():
        if (held := scene.recall(each, HOLDS)) and sheet.id in (each.id, held):
            yield each, scene.sheets.get(held)


def weapons_snare(sheet: Sheet) -> int | None:
    """The modifier to get out of it; None if they are free, or only a psyker holds them."""
    snare = sheet.condition(SNARED)
    return snare.test_difficulty if snare else None
