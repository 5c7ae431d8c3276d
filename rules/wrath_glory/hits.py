"""One damage roll, and all that it does to each of those whom it hits."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rules.combat import riders
from rules.combat.figures import remind
from rules.combat.play import Play
from rules.gear import Gear
from rules.qualities.quality import Step
from rules.qualities.vocabulary import ON_A_HIT
from rules.wrath_glory.damage_rolls import damage_roll, is_harmful, roll_damage, say_damage
from rules.wrath_glory.harm import Blow, suffer
from rules.wrath_glory.news import News
from rules.wrath_glory.situations import Declaration
from rules.wrath_glory.strikes import Hit


@dataclass(frozen=True)
class Landing:
    faces: list[int] = field(default_factory=list)
    # One of each for every hit, or none if the weapon does no damage.
    blows: list[Blow] = field(default_factory=list)
    outcomes: list[News] = field(default_factory=list)
    # For the attacker's side.
    headline: str = ""


def land(
    play: Play,
    weapon: Gear,
    declared: Declaration,
    hits: Sequence[Hit],
    shifted: int = 0,
    rolled: Sequence[int] = (),
) -> Landing:
    """`rolled` is the extra dice that are on the table already."""
    attacks = [declared.situation(play, weapon, play.now(hit.target)) for hit in hits]
    landing = Landing()
    for attack in attacks:
        remind(play, attack.for_foe(), Step.DEFENCE)
    if hits and is_harmful(weapon, declared):
        rolls = [(attack, damage_roll(play, attack, declared, shifted)) for attack in attacks]
        faces = roll_damage(play, rolls, rolled)
        say_damage(play, rolls, faces)
        blows = [roll.blow(faces) for _, roll in rolls]
        outcomes = [suffer(play, *each) for each in zip(hits, blows, attacks, strict=True)]
        landing = Landing(faces, blows, outcomes)
        if all(roll.warp is None for _, roll in rolls):
            totals = dict.fromkeys(str(blow.damage) for blow in blows)
            landing = replace(landing, headline=f"{' or '.join(totals)} damage.")
    for attack in attacks:
        riders.set_off(play, attack, ON_A_HIT)
    return landing
