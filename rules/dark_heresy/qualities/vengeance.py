"""The fate point that Eye of Vengeance costs. What it buys is in its lines."""

from dataclasses import replace

from rules.combat.play import Play
from rules.dark_heresy.chapter import Chapter
from rules.dark_heresy.checks import fate_left, spend_fate
from rules.dark_heresy.core.weapons import is_melee
from rules.dark_heresy.rolls import DegreeRoll
from rules.dark_heresy.strike import SPRAY, Strike

EYE_OF_VENGEANCE = "eye_of_vengeance"


def objection(play: Play, strike: Strike) -> str:
    if EYE_OF_VENGEANCE not in strike.switches:
        return ""
    if is_melee(strike.weapon):
        return "Eye of Vengeance helps only a ranged attack."
    if strike.mode == SPRAY:
        return "Eye of Vengeance needs a roll to hit, and a spray has none."
    return "" if fate_left(play.actor) else f"{play.actor} has no fate point for Eye of Vengeance."


def pay_for_it(play: Play, strike: Strike, rolled: DegreeRoll) -> Strike:
    """Hit or miss. The roll itself may have taken their last point."""
    if EYE_OF_VENGEANCE not in strike.switches or is_melee(strike.weapon):
        return strike
    if fate_left(play.actor):
        spend_fate(play, "on Eye of Vengeance")
        return strike
    play.say("No fate point is left for Eye of Vengeance, so it adds nothing.", rule="fate")
    return replace(strike, switches=tuple(each for each in strike.switches if each != EYE_OF_VENGEANCE))


CHAPTER = Chapter(objections=(objection,), rolled=(pay_for_it,))
