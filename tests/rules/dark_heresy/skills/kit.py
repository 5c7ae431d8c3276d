"""Kael and his gear, straight from the catalogue. Every characteristic is 30 unless it is named."""

from dataclasses import replace

from rules.gear import Kind
from rules.modifiers import Modifier, clean_modifiers
from tests.rules.builders import DARK_HERESY, acolyte, item
from tests.rules.fights import Fight, foe

FIGURES = ("weight", "traits", "capacity", "profile", "charges", "power_lasts")


def bought(slug, **changes):
    """Its id is its slug."""
    entry = DARK_HERESY.data("catalogue")[slug]
    modifiers = clean_modifiers(entry.get("modifiers", []), DARK_HERESY.modifier_targets)
    figures = {key: entry[key] for key in FIGURES if key in entry}
    made = item(slug, Kind(entry["kind"]), modifiers=tuple(Modifier(**each) for each in modifiers), **figures)
    return replace(made, name=entry["name"], **changes)


def kael(*gear, vex=None, **details):
    """With Vex, an enemy, and no encounter on."""
    return Fight(DARK_HERESY, acolyte(*gear, name="Kael", **details), foe(acolyte(name="Vex", **vex or {})))


def target_of(fight, stat, **inputs):
    """The highest roll with which Kael passes, found by trying each on a copy of the fight."""

    def passes(roll):
        trial = Fight(DARK_HERESY)
        trial.scene = fight.scene
        return trial.act("Kael", "test", roll, stat=stat, **inputs).result["success"]

    return max(filter(passes, range(1, 101)))
