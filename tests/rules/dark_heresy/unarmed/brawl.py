"""Kael, who goes first, against Vex, with Mira looking on. Every characteristic is 30 unless it is named."""

from rules.conditions import Condition
from rules.dark_heresy.core.holds import holding, seize
from rules.effects import AddCondition
from rules.gear import Kind
from tests.rules.builders import DARK_HERESY, acolyte, item
from tests.rules.fights import Fight, foe


def melee(name, *traits, damage="1d10", **details):
    profile = {"class": "melee", "damage": damage}
    return item(name, Kind.WEAPON, traits=("melee", *traits), profile=profile, **{"equipped": True} | details)


def brawl(*gear, vex=None, hidden=False, **kael):
    return Fight(
        DARK_HERESY,
        acolyte(*gear, name="Kael", **kael),
        foe(vex or acolyte(), hidden=hidden),
        acolyte(name="Mira"),
    ).start_as_listed()


def held(fight, captive="Vex", by="Kael"):
    fight.run(lambda play: seize(play, fight[by], fight[captive]))
    return fight


def holds(fight):
    """Each controller's captive."""
    return {name: captive.id for name in fight.scene.sheets if (captive := holding(fight.scene, fight[name]))}


def make(fight, name, condition):
    fight.do(AddCondition(name, Condition(condition)))
    return fight


def land(fight, roll, damage, weapon="unarmed"):
    """Kael attacks, and Vex takes it."""
    fight.act("Kael", "attack", roll, weapon=weapon, target="Vex")
    fight.answer("evade", how="take")
    fight.answer("roll_damage", damage)
    return fight
