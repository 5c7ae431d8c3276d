"""What a move has to cross: rough ground, stairs and obstacles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.combat.play import Play
from rules.conditions import Condition
from rules.dark_heresy.checks import MODIFIER, check
from rules.dark_heresy.movement.falling import drop
from rules.dark_heresy.stats import value
from rules.data import game_data
from rules.effects import AddCondition, Lasts, MarkUsed, Remember
from rules.fields import Choice, Flag, Whole
from rules.gear import Gear
from rules.modifiers import Term
from rules.numbers import half

# Whether they passed this turn's one test against difficult terrain.
FOOTING = "footing"


@dataclass(frozen=True)
class Terrain:
    name: str
    slows: bool = False
    stairs: bool = False
    skills: Sequence[str] = ()
    modifier: int = 0
    gm_sets_difficulty: bool = False
    rule: str = "moving"


TERRAINS = {key: Terrain(**each) for key, each in game_data("dark_heresy", "terrain").items()}
TERRAIN = Choice(
    "terrain",
    "Terrain",
    "clear",
    options={key: each.name for key, each in TERRAINS.items()},
    help="Waist-high snow, water, mud or sand is always difficult.",
)
RUSH = Flag("rush", "Test Acrobatics to keep full speed")
HEIGHT = Whole("height", "Metres to fall, if that fails", 3, units=("m",))
DIFFICULTY = Whole("difficulty", "Difficulty of the climb", 0, low=-60, high=60, help="The GM sets it.")
TERRAIN_INPUTS = (TERRAIN, RUSH, HEIGHT, DIFFICULTY)


def terrain_skips(play: Play) -> Iterator[str]:
    terrain = TERRAINS[play[TERRAIN.key] or TERRAIN.default]
    if not terrain.slows or (not terrain.stairs and play.scene.recall(play.actor, FOOTING) is not None):
        yield RUSH.key
    if not (terrain.stairs and play[RUSH.key]):
        yield HEIGHT.key
    if _climbing_gear(play, terrain):
        yield from (DIFFICULTY.key, MODIFIER.key)
    if not terrain.gm_sets_difficulty:
        yield DIFFICULTY.key
    if not terrain.skills or (terrain.slows and not play[RUSH.key]):
        yield MODIFIER.key


def cross(play: Play, metres: int) -> int | None:
    """How far a move of that length takes the actor; None if they fall or do not get over."""
    terrain = TERRAINS[play[TERRAIN.key]]
    if legs := _climbing_gear(play, terrain):
        play.do(MarkUsed(legs.id))
        play.say(f"With {legs.name}, the climb needs no test.", rule="cybernetics")
        return metres
    if not terrain.slows:
        return metres if not terrain.skills or _passes(play, terrain, "To get over it") else None
    if terrain.stairs and play[RUSH.key]:
        return metres if _rush_stairs(play, terrain) else None
    if not terrain.stairs and _keeps_footing(play, terrain):
        return metres
    play.say(f"Difficult terrain halves {metres} m to {half(metres)} m.", rule=terrain.rule)
    return half(metres)


def _climbing_gear(play: Play, terrain: Terrain) -> Gear | None:
    """What takes the actor over a high obstacle, or up a wall, with no test."""
    climbers = (each for each in play.actor.gear if "climber" in each.traits and each.in_effect)
    return next(climbers, None) if terrain.skills and not terrain.slows else None


def _rush_stairs(play: Play, stairs: Terrain) -> bool:
    if _passes(play, stairs, "To rush the stairs"):
        return True
    drop(play, play.actor, play[HEIGHT.key])
    play.do(AddCondition(play.actor.id, Condition("prone")))
    return False


def _keeps_footing(play: Play, terrain: Terrain) -> bool:
    if not play[RUSH.key]:
        return bool(play.scene.recall(play.actor, FOOTING))
    passed = _passes(play, terrain, "To keep full speed")
    if play.scene.running:
        play.do(Remember(play.actor.id, FOOTING, passed, Lasts.TURN))
    return passed


def _passes(play: Play, terrain: Terrain, label: str) -> bool:
    skill = max(terrain.skills, key=lambda each: value(play.actor, each))
    difficulty = Term("difficulty", terrain.modifier + play[DIFFICULTY.key])
    return check(play, skill, label, difficulty, rule=terrain.rule).success
