"""What a turn holds: a Full action or two Half actions, and a Reaction in each round."""

from collections.abc import Iterator
from enum import StrEnum

from rules.combat.fighting import Readout
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.effects import Lasts, Remember
from rules.numbers import count
from rules.sheet import Sheet

DEFENSIVE_STANCE = "in defensive stance"
PINNED = "pinned"


class Cost(StrEnum):
    FREE = "Free action"
    HALF = "Half action"
    FULL = "Full action"
    REACTION = "Reaction"


class Subtype(StrEnum):
    """A turn holds at most one of each."""

    ATTACK = "Attack"
    CONCENTRATION = "Concentration"


HALVES = {Cost.FREE: 0, Cost.HALF: 1, Cost.FULL: 2}


def halves_left(scene: Scene, sheet: Sheet) -> int:
    allowed = 1 if sheet.has_condition(PINNED) else 2
    return max(0, allowed - int(scene.recall(sheet, "halves", 0)))


def reactions_left(scene: Scene, sheet: Sheet) -> int:
    allowed = 1 + sheet.has_talent("Step Aside") + sheet.has_condition(DEFENSIVE_STANCE)
    return max(0, allowed - int(scene.recall(sheet, "reactions", 0)))


def unaffordable(play: Play, cost: Cost, *subtypes: Subtype) -> str:
    """Why the actor cannot pay this now; empty if they can."""
    scene, actor = play.scene, play.actor
    if not scene.running:
        return ""
    if cost == Cost.REACTION:
        return "" if reactions_left(scene, actor) else f"{actor} has no Reaction left this round."
    if HALVES[cost] > halves_left(scene, actor):
        why = "is pinned, and has" if actor.has_condition(PINNED) else "has"
        return f"{actor} {why} no {cost} left this turn."
    again = (each for each in subtypes if each in scene.recall(actor, "subtypes", ()))
    return next((f"{actor} has had their one {each} action this turn." for each in again), "")


def pay(play: Play, cost: Cost, *subtypes: Subtype) -> None:
    """Refuses if they cannot afford it."""
    play.forbid(unaffordable(play, cost, *subtypes))
    scene, actor = play.scene, play.actor
    if not scene.running:
        return
    if cost == Cost.REACTION:
        play.do(Remember(actor.id, "reactions", scene.recall(actor, "reactions", 0) + 1, Lasts.ROUND))
    elif HALVES[cost]:
        play.do(Remember(actor.id, "halves", scene.recall(actor, "halves", 0) + HALVES[cost], Lasts.TURN))
    if subtypes:
        used = sorted({*scene.recall(actor, "subtypes", ()), *map(str, subtypes)})
        play.do(Remember(actor.id, "subtypes", used, Lasts.TURN))


def readouts(scene: Scene, sheet: Sheet) -> Iterator[Readout]:
    if not scene.running:
        return
    if scene.active == sheet.id:
        left = halves_left(scene, sheet)
        yield Readout(f"{count(left, 'Half action')} left", tone="good" if left else "")
    left = reactions_left(scene, sheet)
    yield Readout(count(left, "Reaction"), tone="good" if left else "")
