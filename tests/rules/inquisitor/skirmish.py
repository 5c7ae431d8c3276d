"""The people, gear and moves that the Inquisitor fight tests share."""

import pytest

from rules.combat.play import Play
from rules.dice import DiceNeeded
from rules.gear import Kind
from tests.rules.builders import INQUISITOR, agent, item
from tests.rules.fights import GM, Fight, foe

# Action dice for Speed 4, which is an ordinary human's. They earn four actions and three.
SAFE = (4, 4, 5, 5)
GOES_WRONG = (1, 4, 4, 5)

RIGHT_LEG, CHEST = 10, 90


def weapon(name, *traits, damage="2d6", profile=None, **details):
    profile = {"damage": damage} | (profile or {})
    return item(name, Kind.WEAPON, traits=traits, profile=profile, **{"equipped": True} | details)


def gun(**details):
    return weapon("gun", "ranged", "uses_ammo", **{"charges": 6} | details)


def plasma(**details):
    return weapon("plasma", "ranged", "plasma", damage="3d10+1", charges=6, **details)


def sword(**details):
    return weapon("sword", "melee", **details)


def grenade(**details):
    return weapon("grenade", "ranged", "grenade", profile={"blast": 4}, weight=3, equipped=False, **details)


def force_field(**details):
    return item("field", Kind.FORCE_FIELD, profile={"field": "2d6"}, **{"equipped": True} | details)


def brute(*gear, hidden=False, **details):
    return foe(agent(*gear, **{"name": "Brute"} | details), hidden=hidden)


def duel(*gear, against=None, system=INQUISITOR, **details):
    """Vex, who is acting, against Brute."""
    return Fight(system, agent(*gear, **details), against or brute()).start_as_listed()


def declare(fight, *actions, dice=SAFE, runner=GM):
    """An action is a name, or a name and a weapon."""
    steps = [
        {"name": each} if isinstance(each, str) else dict(zip(("name", "weapon"), each, strict=True))
        for each in actions
    ]
    return fight.act("Vex", "declare", *dice, runner=runner, actions=steps)


def perform(fight, *dice, **details):
    return fight.act("Vex", "perform", *dice, **details)


def succeed(fight, action, *dice, **details):
    declare(fight, action)
    return perform(fight, *dice, **details)


def fail(fight, action, *dice, **details):
    declare(fight, action, dice=GOES_WRONG)
    return perform(fight, *dice, **details)


def statuses(play):
    return [each["status"] for each in play.result["actions"]]


def readouts(fight, name="Vex"):
    return [each.text for each in fight.scene.system.fighting.readouts(fight.scene, fight[name])]


def buttons(fight, action):
    offered = fight.scene.system.fighting.actions[action].suggest(Play(fight.scene, "Vex"))
    return {each.label: each.inputs for each in offered}


def before_rolling(fight, action, **inputs):
    """The play as a form shows it, stopped at its first roll."""
    play = Play(fight.scene, "Vex")
    with pytest.raises(DiceNeeded):
        fight.scene.system.fighting.actions[action].run(play, inputs)
    return play
