"""A strike, as the qualities of its attacker see it."""

from collections.abc import Iterator

from rules.combat.scene import Scene
from rules.dark_heresy.core.weapons import is_melee
from rules.dark_heresy.strike import Strike
from rules.qualities.situation import Situation
from rules.qualities.vocabulary import DEGREES, MELEE, RANGED


def situation_of(scene: Scene, strike: Strike) -> Situation:
    return Situation(
        scene.system.lexicon,
        scene.sheets[strike.attacker],
        strike.weapon,
        scene.sheets.get(strike.target),
        frozenset(_facts(strike)),
        {DEGREES: strike.degrees},
        frozenset(strike.switches),
    )


def _facts(strike: Strike) -> Iterator[str]:
    yield strike.mode.removeprefix("suppressive_")
    if strike.aim:
        yield "aimed"
    if is_melee(strike.weapon):
        yield MELEE
    else:
        band = strike.band if strike.band == "point_blank" else f"{strike.band}_range"
        yield from (RANGED, band, strike.weapon.profile.get("class", ""))
