"""What a power does once its focus test is passed."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rules.combat.play import Play
from rules.dark_heresy.attacks.landing import AVOID_FIRE, launch
from rules.dark_heresy.psychic.opposing import packed_focus
from rules.dark_heresy.psychic.powers import BOLTS, POWER, Effect
from rules.dark_heresy.psychic.sustained import Sustained
from rules.dark_heresy.psychic.upkeep import take_up
from rules.dark_heresy.rolls import DegreeRoll
from rules.dark_heresy.strike import Strike
from rules.gear import Gear, Kind
from rules.notation import Notation
from rules.numbers import half
from rules.sheet import Sheet, Talent

MOST_CHILL = 3
# All that dice notation can hold.
MOST_BONUS = 999


@dataclass(frozen=True)
class Casting:
    power: Talent
    level: int
    target: Sheet | None
    # The ids of those who stand inside a dome.
    inside: tuple[str, ...]
    subtle: bool
    # By its target.
    noticed: bool
    # As a strike has it.
    angle: Mapping[str, Any] = field(default_factory=dict)

    @property
    def harm(self) -> dict[str, Any]:
        """As a weapon's profile has it; empty if the power deals no damage."""
        profile = self.power.profile
        if "damage" not in profile and "damage_per_rating" not in profile:
            return {}
        dice = Notation.read(profile.get("damage", "0"))
        bonus = min(MOST_BONUS, dice.bonus + profile.get("damage_per_rating", 0) * self.level)
        return {"damage": str(replace(dice, bonus=bonus)), "penetration": profile.get("penetration", 0)}

    @property
    def sustained(self) -> Sustained | None:
        """A ward or a snare is nothing unless it lasts, so by default it is free to sustain."""
        power, effect = self.power, self.power.profile["effect"]
        lasts = effect in (Effect.SHIELD, Effect.DOME, Effect.CRUSH)
        if not (upkeep := power.profile.get("sustain", "free" if lasts else "")):
            return None
        targets = (self.target.id,) if self.target else self.inside
        return Sustained(power.id, power.name, effect, self.level, targets, upkeep, self.subtle)


def manifest(play: Play, casting: Casting, rolled: DegreeRoll) -> None:
    profile, sustained = casting.power.profile, casting.sustained
    if casting.target and profile["effect"] == Effect.CRUSH:
        _crush(play, casting, casting.target, rolled)
    elif casting.target and profile["effect"] == Effect.OTHER and "opposed_by" in profile:
        _oppose(play, casting, casting.target, rolled)
    else:
        if sustained:
            take_up(play, play.actor, sustained)
        if casting.target and profile["effect"] in BOLTS:
            _bolt(play, casting, casting.target, rolled)


def _oppose(play: Play, casting: Casting, target: Sheet, rolled: DegreeRoll) -> None:
    """The GM rolls for a target who has noticed nothing."""
    play.ask(
        target,
        "resist_power",
        f"{target} resists a psychic power.",
        for_gm=not casting.noticed,
        psyker=play.actor.id,
        stat=casting.power.profile["opposed_by"],
        focus=packed_focus(rolled),
        subtle=casting.subtle,
        noticed=casting.noticed,
        sustained=casting.sustained and casting.sustained.packed(),
    )


def _strike(play: Play, casting: Casting, target: Sheet, rolled: DegreeRoll, **profile: object) -> Strike:
    """The focus test stands in for the roll to hit, and the power for a ranged weapon."""
    power = casting.power
    weapon = Gear(power.id, power.name, Kind.WEAPON, traits=POWER.traits, profile=profile)
    return Strike(
        play.actor.id, target.id, weapon, angle=casting.angle, roll=rolled.roll, degrees=rolled.degrees
    )


def _bolt(play: Play, casting: Casting, target: Sheet, rolled: DegreeRoll) -> None:
    profile = casting.power.profile
    hits = {"one": 1, "barrage": half(rolled.degrees), "storm": rolled.degrees}[profile["hits"]]
    strike = replace(_strike(play, casting, target, rolled, **casting.harm), hits=min(hits, casting.level))
    if profile["effect"] == Effect.CHILL:
        fatigue = min(MOST_CHILL, half(rolled.degrees))
        text = f"{target} tests Toughness against the chill."
        strike = replace(strike, then="resist_chill", then_text=text, then_carried={"fatigue": fatigue})
    elif profile["effect"] == Effect.BURN:
        text = f"{target} tests Agility, or catches fire."
        strike = replace(strike, then=AVOID_FIRE, then_text=text, then_carried={"flame_weapon": False})
    launch(play, strike)


def _crush(play: Play, casting: Casting, target: Sheet, rolled: DegreeRoll) -> None:
    """The strike is only there to be dodged: the harm waits for the Toughness test."""
    assert casting.sustained
    carried = {
        "psyker": play.actor.id,
        "focus": packed_focus(rolled),
        "sustained": casting.sustained.packed(),
    }
    strike = replace(
        _strike(play, casting, target, rolled),
        then="resist_crush",
        then_text=f"{target} resists being crushed.",
        then_carried=carried | casting.harm,
    )
    launch(play, strike)
