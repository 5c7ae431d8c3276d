"""What a turn holds: a Full action or two Half actions, and a Reaction in each round."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from rules.combat.fighting import Readout
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.effects import EndCondition, Lasts, Remember
from rules.fields import Choice
from rules.gear import Gear
from rules.numbers import count
from rules.sheet import Sheet

BRACED = "braced"
DEFENSIVE_STANCE = "in defensive stance"
HOLDING = "holding an action"
PINNED = "pinned"

# The keys of facts.
HELD, MECHADENDRITE = "held_action", "mechadendrite_action"
_HALVES, _SUBTYPES, _REACTIONS, _STANCE_REACTION = "halves", "subtypes", "reactions", "stance_reaction"
_LOST = "halves_lost"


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
LENGTHS = {"half": Cost.HALF, "full": Cost.FULL}
LENGTH = Choice("takes", "Takes", "half", options={key: str(cost) for key, cost in LENGTHS.items()})


@dataclass(frozen=True)
class Held:
    """An action that is paid for, and waits for its trigger."""

    action: str
    trigger: str
    cost: str
    subtypes: list[str]


def held_action(scene: Scene, sheet: Sheet) -> Held | None:
    kept = scene.recall(sheet, HELD)
    return Held(**kept) if kept and sheet.has_condition(HOLDING) else None


def halves_left(scene: Scene, sheet: Sheet) -> int:
    allowed = 1 if sheet.has_condition(PINNED) else 2
    return max(0, allowed - int(scene.recall(sheet, _HALVES, 0)))


def halves_used(scene: Scene, sheet: Sheet) -> int:
    """In their latest turn. One that was lost was not used."""
    return int(scene.recall(sheet, _HALVES, 0) - scene.recall(sheet, _LOST, 0))


def reactions_left(scene: Scene, sheet: Sheet) -> int:
    allowed = 1 + scene.system.lexicon.of_sheet(sheet).has("step_aside")
    return max(0, allowed - int(scene.recall(sheet, _REACTIONS, 0))) + _has_stance_reaction(scene, sheet)


def unaffordable(play: Play, cost: Cost, *subtypes: Subtype) -> str:
    """Why the actor cannot pay this now; empty if they can."""
    scene, actor = play.scene, play.actor
    if not scene.running:
        return ""
    if cost == Cost.REACTION:
        return "" if reactions_left(scene, actor) else f"{actor} has no Reaction left this round."
    if _by_mechadendrite(play, cost, subtypes):
        return ""
    held = _held_for(play, cost, subtypes)
    if not held:
        return _beyond_the_turn(play, cost, subtypes)
    if HALVES[cost] > HALVES[Cost(held.cost)]:
        return f"{actor} held only a {held.cost}."
    return _repeated(play, tuple(each for each in subtypes if each not in held.subtypes))


def pay(play: Play, cost: Cost, *subtypes: Subtype) -> None:
    """Refuses if they cannot afford it. An action that was held, or is a mechadendrite's, is paid for."""
    play.forbid(unaffordable(play, cost, *subtypes))
    if not play.scene.running:
        return
    if cost == Cost.REACTION:
        _react(play)
    elif _by_mechadendrite(play, cost, subtypes):
        play.do(Remember(play.actor.id, MECHADENDRITE, None))
        play.say("With the mechadendrite, this is a free action.", rule="mechadendrites")
    elif _held_for(play, cost, subtypes):
        release_held(play)
    else:
        _spend(play, HALVES[cost], subtypes)


def release_held(play: Play) -> None:
    play.announce(f"{play.actor} takes their held action.", rule="held_actions")
    play.do(Remember(play.actor.id, HELD, None), EndCondition(play.actor.id, HOLDING))


def lose_turn(play: Play) -> None:
    _spend(play, HALVES[Cost.FULL], ())
    play.do(Remember(play.actor.id, _LOST, HALVES[Cost.FULL], Lasts.TURN))


def readouts(scene: Scene, sheet: Sheet) -> Iterator[Readout]:
    if not scene.running:
        return
    acting = scene.active == sheet.id
    if scene.system.fighting.cannot_act(sheet):
        yield from [Readout("Turn lost", tone="bad")] if acting else ()
        return
    if acting:
        left = halves_left(scene, sheet)
        yield Readout(f"{count(left, 'Half action')} left", tone="good" if left else "")
    left = reactions_left(scene, sheet)
    yield Readout(f"{count(left, 'Reaction')} left", tone="good" if left else "")
    # Anyone can see a dodge or a parry, but not how many more someone has in them.
    if not acting and (spent := scene.recall(sheet, _REACTIONS)):
        yield Readout(f"{count(spent, 'Reaction')} spent", public=True)


def _beyond_the_turn(play: Play, cost: Cost, subtypes: tuple[Subtype, ...]) -> str:
    actor = play.actor
    if HALVES[cost] > halves_left(play.scene, actor):
        why = "is pinned, and has" if actor.has_condition(PINNED) else "has"
        return f"{actor} {why} no {cost} left this turn."
    return _repeated(play, subtypes)


def _repeated(play: Play, subtypes: tuple[Subtype, ...]) -> str:
    again = (each for each in subtypes if each in play.scene.recall(play.actor, _SUBTYPES, ()))
    return next((f"{play.actor} has had their one {each} action this turn." for each in again), "")


def _held_for(play: Play, cost: Cost, subtypes: tuple[Subtype, ...]) -> Held | None:
    """On their own turn, they go on holding it if what is left of the turn will pay."""
    held = held_action(play.scene, play.actor)
    if not held or held.action != play.action:
        return None
    own_turn = play.scene.active == play.actor.id
    return None if own_turn and not _beyond_the_turn(play, cost, subtypes) else held


def _by_mechadendrite(play: Play, cost: Cost, subtypes: tuple[Subtype, ...]) -> bool:
    scene, actor = play.scene, play.actor
    ready = scene.active == actor.id and scene.recall(actor, MECHADENDRITE) == play.action
    weapon = play.which("weapon") if Subtype.ATTACK in subtypes else None
    return ready and cost != Cost.FREE and (weapon is None or _can_mount(actor, weapon))


def _can_mount(sheet: Sheet, weapon: Gear) -> bool:
    if weapon.profile.get("class") in ("pistol", "basic"):
        return any("ballistic" in item.traits and item.in_effect for item in sheet.gear)
    return weapon.profile.get("class") != "heavy"


def _spend(play: Play, halves: int, subtypes: tuple[Subtype, ...]) -> None:
    scene, actor = play.scene, play.actor
    if halves:
        play.do(Remember(actor.id, _HALVES, scene.recall(actor, _HALVES, 0) + halves, Lasts.TURN))
    if subtypes:
        used = sorted({*scene.recall(actor, _SUBTYPES, ()), *map(str, subtypes)})
        play.do(Remember(actor.id, _SUBTYPES, used, Lasts.TURN))


def _has_stance_reaction(scene: Scene, sheet: Sheet) -> bool:
    return sheet.has_condition(DEFENSIVE_STANCE) and not scene.recall(sheet, _STANCE_REACTION)


def _react(play: Play) -> None:
    """A stance spans two rounds but gives one Reaction in all, so it is counted apart, and goes first."""
    scene, actor = play.scene, play.actor
    if _has_stance_reaction(scene, actor):
        play.do(Remember(actor.id, _STANCE_REACTION, True, Lasts.TURN))
    else:
        play.do(Remember(actor.id, _REACTIONS, scene.recall(actor, _REACTIONS, 0) + 1, Lasts.ROUND))
