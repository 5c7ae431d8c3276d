"""Catching fire."""

from rules.combat.play import Play
from rules.conditions import Condition
from rules.effects import AddCondition
from rules.sheet import Sheet

ON_FIRE = "on fire"
# Kept on the condition itself, so that it goes however the fire is ended.
FROM_A_FLAME_WEAPON = "Lit by a flame weapon, so water helps less."


def ignite(play: Play, target: Sheet, *, flame_weapon: bool) -> None:
    play.do(AddCondition(target.id, Condition(ON_FIRE, reminder=FROM_A_FLAME_WEAPON if flame_weapon else "")))


def lit_by_flame_weapon(sheet: Sheet) -> bool:
    fire = sheet.condition(ON_FIRE)
    return bool(fire and fire.reminder == FROM_A_FLAME_WEAPON)
