"""Kael hits an Ork who has 30 wounds, Toughness bonus 3 and no Reaction. A gun deals 1d10+3."""

from dataclasses import replace

from rules.dark_heresy import DarkHeresy
from rules.gear import Fitting
from tests.rules.builders import acolyte, talents
from tests.rules.dark_heresy.attacks.duel import Duel

# A standard attack needs 50, so these hit the body by 1, 2, 3 and 4 degrees.
ONE, TWO, THREE, FOUR = 50, 45, 35, 25
RAISING_A_DIE = DarkHeresy({"degrees_for_a_die": True})


def ork(*gear, has=(), **stats):
    return acolyte(*gear, name="Ork", talents=talents(*has), **{"wounds": 30} | stats)


def duel(weapon, target=None, has=(), **more):
    return Duel(weapon, ork=target or ork(), talents=talents(*has), **more).spent()


def wounds(weapon, *dice, target=None, has=(), kael=None, **inputs):
    fight = duel(weapon, target, has, **kael or {})
    fight.attack(*dice, **inputs)
    return fight.wounds()


def loaded(weapon, *rounds):
    return replace(weapon, loaded=Fitting("Special rounds", frozenset(rounds)))


def turn_of(fight, name):
    """On to the start of their next turn."""
    fight.next_turn()
    while fight.scene.active != name:
        fight.next_turn()
    return fight
