"""Falling, which armour does nothing to soften."""

from rules.combat.actions import Timing, action
from rules.combat.play import Play
from rules.dark_heresy.core.harm import wound
from rules.dark_heresy.core.holds import release
from rules.dark_heresy.core.pairs import part_from_all
from rules.dark_heresy.core.pieces import step_out
from rules.fields import Whole
from rules.numbers import count
from rules.sheet import Sheet

HANGING = "hanging on"
HURTS_FROM = 5
WORSENS_PAST = 10


def drop(play: Play, sheet: Sheet, metres: int) -> int:
    """Returns the wounds taken."""
    release(play, sheet)
    step_out(play, sheet)
    part_from_all(play, sheet)
    if metres < HURTS_FROM:
        play.announce(f"{sheet} falls {metres} m, which is too little to hurt.", rule="falling")
        return 0
    further = max(0, metres - WORSENS_PAST)
    roll = play.die(10, f"Damage from a fall of {metres} m", sheet)
    working = f"{roll} + {further} for the metres past {WORSENS_PAST} = " if further else ""
    play.say(f"{sheet} falls {metres} m: {working}{roll + further} damage.", sheet.audience, rule="falling")
    return wound(play, sheet, roll + further, ignores_armour=True, rule="falling")


@action(
    "Fall",
    Whole("metres", "Metres", high=9999, units=("m",), required=True),
    group="Movement",
    timing=Timing.ALWAYS,
)
def fall(play: Play) -> None:
    """From 5 m it does 1d10 damage, and 1 more for each metre past 10. Only Toughness helps."""
    wounds = drop(play, play.actor, play["metres"])
    news = f"{play.actor} falls {play['metres']} m"
    play.summarise(f"{news}, and takes {count(wounds, 'wound')}.", f"{news}.")
    play.result = {"wounds": wounds}
