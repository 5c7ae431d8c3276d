"""Talents for placing a single blow or shot."""

from collections.abc import Iterator

from rules.combat.scene import Scene
from rules.dark_heresy.attacks.modes import MODES
from rules.dark_heresy.chapter import Chapter
from rules.dark_heresy.core.situations import situation_of, suits
from rules.dark_heresy.strike import Strike
from rules.gear import Gear
from rules.modifiers import Term


def _has(scene: Scene, strike: Strike, talent: str) -> bool:
    return suits(situation_of(scene, strike).qualities, talent, strike.weapon)


def _precision_killer(scene: Scene, strike: Strike) -> Iterator[Term]:
    if strike.mode == "called_shot" and _has(scene, strike, "precision_killer"):
        yield Term("Precision Killer", -MODES[strike.mode].modifier)


def _inescapable(scene: Scene, strike: Strike, guard: Gear | None) -> Iterator[Term]:
    """The target reads this term, so it does not name the attacker's talent."""
    is_power = strike.weapon.id in scene.sheets[strike.attacker].powers
    if not (MODES[strike.mode].degrees_a_hit or is_power) and _has(scene, strike, "inescapable_attack"):
        yield Term("a well-placed attack", -10 * strike.degrees)


CHAPTER = Chapter(terms=(_precision_killer,), evasion_terms=(_inescapable,))
