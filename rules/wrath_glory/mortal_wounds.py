"""Mortal Wounds that no attack deals: from fire, from bleeding, and by the GM's word."""

from rules.audience import EVERYONE
from rules.combat.actions import Timing, action
from rules.combat.play import Play
from rules.fields import Whole
from rules.sheet import Sheet
from rules.wrath_glory.conditions import BLEEDING, ON_FIRE
from rules.wrath_glory.harm import take_mortal_wounds
from rules.wrath_glory.news import News

# A character's: the fire has been rolled for in this round.
_BURNT = "burnt"


def turn_starts(play: Play, sheet: Sheet) -> None:
    if sheet.has_condition(ON_FIRE) and play.once_a_round(sheet, _BURNT):
        play.ask(sheet, burn.name, f"{sheet} is on fire, and takes 1d3 Mortal Wounds.")


def turn_ends(play: Play, sheet: Sheet) -> None:
    if bleeding := sheet.condition(BLEEDING):
        play.say(f"{sheet} bleeds.", EVERYONE if bleeding.visible else sheet.audience, rule="mortal_wounds")
        take_mortal_wounds(play, sheet, 1)


@action("Burn", timing=Timing.PROMPT)
def burn(play: Play) -> None:
    """The fire does 1d3 Mortal Wounds."""
    wounds = play.die(3, "Mortal Wounds from the fire")
    (News.for_all(f"{play.actor} burns.") + take_mortal_wounds(play, play.actor, wounds)).tell(play)
    play.result = {"wounds": wounds}


@action("Take Mortal Wounds", Whole("wounds", "How many", 1, low=1, high=99), timing=Timing.ALWAYS)
def mortal_wounds(play: Play) -> None:
    """Resilience does not stop them, and only a Power Field allows a Determination roll."""
    take_mortal_wounds(play, play.actor, play["wounds"]).tell(play)
    play.result = {"wounds": play["wounds"]}
