"""Nim, a psyker with Willpower 50 and psy rating 3, goes first. Other characteristics are 30."""

from rules.sheet import Talent, TalentKind
from tests.rules.builders import DARK_HERESY, acolyte
from tests.rules.fights import Fight, foe


def power(name, **profile):
    """Its id is its name."""
    figures = DARK_HERESY.power_profile.merge({}, profile)
    return Talent(name, id=name, kind=TalentKind.POWER, profile=figures)


POWERS = (
    power("Hex"),
    power("Dread", modifier=-20, minimum_rating=2, action="full"),
    power("Dominate", opposed_by="wp", sustain="half"),
    power("Link", subtle=True, sustain="free"),
    power("Probe", subtle=True, opposed_by="wp"),
    power("Bolt", effect="bolt", damage="1d10", damage_per_rating=2, penetration=3),
    power("Barrage", effect="bolt", damage="5", hits="barrage"),
    power("Storm", effect="bolt", damage="5", hits="storm"),
    power("Chill", effect="chill", damage="1", hits="barrage"),
    power("Burn", effect="burn"),
    power("Crush", effect="crush", damage="1d10", damage_per_rating=1),
    power("Shield", effect="shield"),
    power("Dome", effect="dome", sustain="half"),
)


def gathering(*gear, vex=None, system=DARK_HERESY, **nim):
    """With no encounter on, so that nothing costs an action."""
    return Fight(
        system,
        acolyte(*gear, name="Nim", **{"wp": 50, "psy_rating": 3, "talents": POWERS} | nim),
        acolyte(name="Kael"),
        foe(vex or acolyte(name="Vex")),
    )


def battle(*gear, **details):
    return gathering(*gear, **details).start_as_listed()


def cast(fight, name, *dice, **inputs):
    return fight.act("Nim", "cast", *dice, power=name, **inputs)
