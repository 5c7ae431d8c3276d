"""What the target of a power is asked to roll."""

from rules.audience import GM_ONLY
from rules.combat.actions import Timing, action
from rules.combat.play import Play
from rules.dark_heresy.checks import MODIFIER, check
from rules.dark_heresy.core.harm import tire
from rules.dark_heresy.psychic.opposing import WARDING, succumbs, warding
from rules.dark_heresy.psychic.powers import GROUP
from rules.dark_heresy.psychic.sustained import Sustained
from rules.dark_heresy.psychic.upkeep import take_up


@action("Resist the power", WARDING, group=GROUP, timing=Timing.PROMPT)
def resist_power(play: Play) -> None:
    """Opposed by the psyker’s focus test."""
    actor, carried = play.actor, play.carried
    if carried["subtle"]:
        play.keep_to(actor.own_audience if carried["noticed"] else GM_ONLY)
    psyker = play.scene.sheets.get(carried["psyker"])
    if not psyker:
        play.summarise(f"The psyker has gone, and {actor} has nothing to resist.")
        return
    lost = succumbs(play, carried["stat"], warding(play), rule="focus")
    if lost and carried["sustained"]:
        take_up(play, psyker, Sustained.unpacked(carried["sustained"]))
    news = f"{actor} {'succumbs to' if lost else 'resists'} {psyker}’s power."
    play.summarise(news, "" if carried["subtle"] else news)
    if carried["subtle"]:
        play.say(news, psyker.own_audience, rule="subtle_powers")
    play.result = {"resisted": not lost}


@action("Withstand the chill", MODIFIER, group=GROUP, timing=Timing.PROMPT)
def resist_chill(play: Play) -> None:
    """Passing a Toughness test keeps off the fatigue."""
    actor = play.actor
    resisted = check(play, "t", "To withstand the chill", rule="chill").success
    if not resisted:
        tire(play, actor, play.carried["fatigue"])
    play.summarise_for_all(f"{actor} {'withstands' if resisted else 'is numbed by'} the chill.")
    play.result = {"resisted": resisted}
