"""A blast's damage is rolled once. The roll is kept for those in it who are slower to answer."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.dark_heresy.attacks.damage_dice import Thrown
from rules.dark_heresy.rolls import DegreeRoll
from rules.dark_heresy.strike import Strike
from rules.effects import Lasts, Remember
from rules.gear import Gear
from rules.qualities.situation import Situation

BLAST = "blast"
# The attacker's: their latest blasts by number, each with its roll once that is made, and what it has struck.
_BLASTS = "blasts"
MOST_KEPT = 10


@dataclass(frozen=True)
class Blast:
    thrown: Thrown
    extras: dict[str, int]


def may_blast(play: Play, weapon: Gear) -> bool:
    """It has Blast, or something could give it that for this attack."""
    lexicon = play.system.lexicon
    qualities = (*lexicon.of_gear(weapon), *lexicon.of_sheet(play.actor))
    given = (lexicon.word(grant.word) for each in qualities for grant in each.quality.grants)
    return bool(weapon.profile.get(BLAST)) or any(each and each.key == BLAST for each in given)


def as_granted(attack: Situation, strike: Strike) -> Strike:
    """With whatever Blast this attack gives or takes away. With none, nobody else is caught."""
    weapon, metres = strike.weapon, attack.weapon.profile.get(BLAST, 0)
    if metres != weapon.profile.get(BLAST, 0):
        strike = replace(strike, weapon=replace(weapon, profile={**weapon.profile, BLAST: metres}))
    return strike if metres or not strike.caught else replace(strike, caught=())


def numbered(play: Play, strike: Strike, rolled: DegreeRoll) -> Strike:
    if not (strike.is_blast and strike.deals_damage):
        return strike
    strike = replace(strike, blast_number=max(map(int, _kept(play.scene, strike)), default=0) + 1)
    _keep(play, strike, None)
    return strike


def rolled_for(scene: Scene, strike: Strike) -> Blast | None:
    if not (kept := _kept(scene, strike).get(str(strike.blast_number))):
        return None
    return Blast(Thrown(kept["total"], kept["furious"], tuple(kept["faces"])), kept["extras"])


def share(play: Play, strike: Strike, thrown: Thrown) -> None:
    """Only the first roll is shared, if it has several hits."""
    if strike.blast_number and not rolled_for(play.scene, strike):
        _keep(play, strike, vars(thrown) | {"faces": list(thrown.faces), "extras": dict(strike.extras)})


def worn_by(scene: Scene, strike: Strike, piece_id: str) -> int | None:
    """The armour that this blast has taken off that piece; None if it has yet to strike it."""
    worn: Mapping[str, int] = (_kept(scene, strike).get(str(strike.blast_number)) or {}).get("worn", {})
    return worn.get(piece_id)


def note_wear(play: Play, strike: Strike, piece_id: str, points: int) -> None:
    if kept := _kept(play.scene, strike).get(str(strike.blast_number)):
        _keep(play, strike, kept | {"worn": kept.get("worn", {}) | {piece_id: points}})


def _kept(scene: Scene, strike: Strike) -> dict[str, Any]:
    attacker = scene.sheets.get(strike.attacker)
    return dict(scene.recall(attacker, _BLASTS, {})) if attacker else {}


def _keep(play: Play, strike: Strike, roll: dict[str, Any] | None) -> None:
    blasts = _kept(play.scene, strike) | {str(strike.blast_number): roll}
    latest = {number: blasts[number] for number in sorted(blasts, key=int)[-MOST_KEPT:]}
    play.do(Remember(strike.attacker, _BLASTS, latest, Lasts.ENCOUNTER if play.scene.running else Lasts.GAME))
