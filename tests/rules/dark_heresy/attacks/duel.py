"""Kael (WS and BS 40) goes first, then his friend Mira, then an Ork and a Grot. All else is 30."""

from rules.conditions import Condition
from rules.dark_heresy.core.pairs import engage
from rules.dark_heresy.core.pieces import pieces
from rules.effects import AddCondition, Remember
from rules.gear import Kind
from tests.rules.builders import DARK_HERESY, acolyte, item
from tests.rules.fights import Fight, foe
from tests.rules.previews import preview


def gun(*traits, name="gun", charges=30, **profile):
    figures = {"class": "basic", "damage": "1d10+3", "range": 100, "rate_of_fire": "S/3/6"} | profile
    details = {"profile": figures, "equipped": True, "charges": charges, "ammunition": "shot"}
    return item(name, Kind.WEAPON, traits=("ranged", *traits), **details)


def blade(*traits, name="blade", **profile):
    figures = {"class": "melee", "damage": "1d10"} | profile
    return item(name, Kind.WEAPON, traits=("melee", *traits), profile=figures, equipped=True)


def grenade(**profile):
    figures = {"class": "thrown", "damage": "1d10", "range": 12} | profile
    return item("grenade", Kind.WEAPON, traits=("ranged", "grenade"), profile=figures)


class Duel(Fight):
    def __init__(self, *gear, ork=None, system=DARK_HERESY, **stats):
        kael = acolyte(*gear, name="Kael", **{"ws": 40, "bs": 40} | stats)
        enemies = foe(ork or acolyte(name="Ork")), foe(acolyte(name="Grot"))
        super().__init__(system, kael, acolyte(name="Mira"), *enemies)
        self.start_as_listed()

    def attack(self, *dice, **inputs):
        return self.act("Kael", "attack", *dice, **{"target": "Ork"} | inputs)

    def to_hit(self, action="attack", **inputs):
        """The number that Kael needs."""
        play, _ = preview(self, "Kael", action, **{"target": "Ork"} | inputs)
        return int(play.working.split(" (modifiers")[0].split()[-1])

    def given(self, name, *conditions):
        self.do(*(AddCondition(name, Condition(each)) for each in conditions))
        return self

    def engaged(self, first, second):
        self.run(lambda play: engage(play, self[first], self[second]))
        return self

    def spent(self, *names):
        """With no Reaction left, damage follows the hit at once."""
        self.do(*(Remember(name, "reactions", 1) for name in names or ["Ork"]))
        return self

    def behind_sandbags(self, name="Ork"):
        self.act("Kael", "add_cover", behind=[name], material="sandbags")
        return self

    def cover_armour(self):
        return pieces(self.scene)[0].armour

    def wounds(self, name="Ork"):
        return self[name].taken("wounds")
