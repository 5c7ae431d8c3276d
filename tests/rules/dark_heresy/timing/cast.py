"""Kael, who goes first, and two cultists. Every characteristic is 30 unless it is named."""

from rules.combat.play import Play
from rules.conditions import Condition, Until
from rules.effects import AddCondition
from rules.gear import Kind
from tests.rules.builders import DARK_HERESY, acolyte, item
from tests.rules.fights import Fight, foe


def weapon(name, kind, *traits, **details):
    profile = {"class": kind, "damage": "1d10"}
    if kind != "melee":
        profile |= {"range": 100, "rate_of_fire": "S/3/6"}
    traits = ("melee" if kind == "melee" else "ranged", *traits)
    return item(name, Kind.WEAPON, traits=traits, profile=profile, equipped=True, **details)


def skirmish(*gear, vex=(), hidden=False, **kael):
    return Fight(
        DARK_HERESY,
        acolyte(*gear, name="Kael", **kael),
        foe(acolyte(*vex, name="Vex"), hidden=hidden),
        foe(acolyte(name="Grull")),
    ).start_as_listed()


def stun(fight, name, turns):
    fight.do(AddCondition(name, Condition("stunned", until=Until.TURNS, turns=turns)))


def shown(fight, name, *, publicly=False):
    play = Play(fight.scene, name)
    readouts = DARK_HERESY.fighting.readouts(fight.scene, fight[name])
    return [play.spell(each.text) for each in readouts if each.public or not publicly]


def buttons(fight, name):
    play = Play(fight.scene, name)
    allowed = (each for each in DARK_HERESY.fighting.actions.values() if not each.why_not(play))
    return {play.spell(button.label): each.name for each in allowed for button in each.suggest(play)}


def asked(fight, action):
    return [prompt.character for prompt in fight.prompts if prompt.action == action]
