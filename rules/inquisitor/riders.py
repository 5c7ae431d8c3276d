"""What a quality's rider deals or inflicts, by this game's rules for injuries and stuns."""

from dataclasses import replace

from rules.combat.play import Play
from rules.conditions import Condition, Until
from rules.effects import AddCondition, Damage
from rules.inquisitor.injuries import Hit, injure, levels_for
from rules.inquisitor.stats import INJURY, LOCATIONS, STUNNED
from rules.sheet import Sheet


def harm_location(play: Play, sheet: Sheet, location: str, amount: int) -> None:
    if amount > 0:
        injure(play, sheet, Hit(location, amount))
    elif sheet.taken(location):
        play.say(f"{sheet} recovers {-amount} damage to the {LOCATIONS[location].lower()}.", sheet.audience)
        play.do(Damage(sheet.id, location, -levels_for(sheet, -amount)), Damage(sheet.id, INJURY, amount))


def inflict(play: Play, sheet: Sheet, condition: Condition) -> None:
    """Nothing in a fight ends a stun but time, so one that is given no turns ends with the round."""
    if condition.name == STUNNED and not condition.turns:
        condition = replace(condition, until=Until.ROUND_ENDS)
    play.do(AddCondition(sheet.id, condition))
