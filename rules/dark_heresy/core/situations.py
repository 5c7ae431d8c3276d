"""A strike, as the qualities of its attacker see it."""

from collections.abc import Iterator
from dataclasses import replace

from rules.combat.scene import Scene
from rules.dark_heresy.core.weapons import is_melee
from rules.dark_heresy.strike import FULL_AIM, Strike
from rules.gear import Gear
from rules.qualities.lexicon import Qualities
from rules.qualities.situation import Situation
from rules.qualities.vocabulary import DEGREES, MELEE, RANGED

# A fact of whoever has charged, until their next turn.
CHARGED = "charged"


def situation_of(scene: Scene, strike: Strike) -> Situation:
    return Situation(
        scene.system.lexicon,
        scene.sheets[strike.attacker],
        strike.weapon,
        scene.sheets.get(strike.target),
        frozenset(_facts(scene, strike)),
        {DEGREES: strike.degrees},
        frozenset(strike.switches),
    )


def parry_of(scene: Scene, strike: Strike, guard: Gear) -> Situation:
    """As the qualities of its target see it, with those of the one weapon that they parry with."""
    return replace(situation_of(scene, strike).for_foe(), used=guard, defending=False)


def suits(qualities: Qualities, talent: str, weapon: Gear) -> bool:
    """For a talent whose brackets may keep it to melee or to ranged attacks."""
    other_sort = (RANGED, "ballistic") if is_melee(weapon) else (MELEE,)
    return any(each.key == talent and each.kind not in other_sort for each in qualities)


def _facts(scene: Scene, strike: Strike) -> Iterator[str]:
    yield strike.mode.removeprefix("suppressive_")
    target = scene.sheets.get(strike.target)
    circumstances = {
        "aimed": strike.aim,
        "fully_aimed": strike.aim >= FULL_AIM,
        "darkness": strike.dark,
        "target_charged": target and scene.recall(target, CHARGED),
    }
    yield from (word for word, holds in circumstances.items() if holds)
    if is_melee(strike.weapon):
        yield MELEE
    else:
        band = strike.band if strike.band == "point_blank" else f"{strike.band}_range"
        yield from (RANGED, band, strike.weapon.profile.get("class", ""))
