"""The opposed Strength test that a grapple goes on by, and what each move does once it is won."""

from collections.abc import Callable, Mapping
from typing import Any

from rules.combat.actions import Timing, action
from rules.combat.play import Play
from rules.conditions import Condition
from rules.dark_heresy.checks import MODIFIER, check, prepared
from rules.dark_heresy.core import contests
from rules.dark_heresy.core.harm import tire
from rules.dark_heresy.core.holds import GRAPPLING, grappled_with, holding, release, seize
from rules.dark_heresy.core.pieces import step_out
from rules.dark_heresy.core.weapons import BARE_HANDS
from rules.dark_heresy.costs import Cost, Subtype, pay
from rules.dark_heresy.cover.shelter import FLANKING
from rules.dark_heresy.load import half_move
from rules.dark_heresy.strike import Strike
from rules.dark_heresy.unarmed.throws import hurl
from rules.effects import AddCondition
from rules.errors import NotAllowed
from rules.modifiers import Term
from rules.sheet import Sheet


def _hurt(play: Play, winner: Sheet, loser: Sheet, degrees: int, weapon: str) -> str:
    used = winner.item(weapon) or BARE_HANDS
    strike = Strike(winner.id, loser.id, used, called="body", angle={FLANKING.key: True}, degrees=degrees)
    tire(play, loser)
    play.ask(winner, "roll_damage", f"{winner} rolls damage against {loser}.", strike=strike.packed())
    return f"{winner} overpowers {loser}."


def _throw_down(play: Play, winner: Sheet, loser: Sheet, degrees: int) -> str:
    play.do(AddCondition(loser.id, Condition("prone")))
    return f"{winner} throws {loser} down."


def _push(play: Play, winner: Sheet, loser: Sheet, degrees: int) -> str:
    metres = min(1 + degrees, half_move(winner, play.system.lexicon))
    step_out(play, winner)
    step_out(play, loser)
    play.say(f"{winner} can push {loser} up to {metres} m.", winner.audience, rule=GRAPPLING)
    return f"{winner} pushes {loser} along."


def _throw(play: Play, winner: Sheet, loser: Sheet, degrees: int, landing: str, height: int) -> str:
    hurl(play, winner, loser, landing, height)
    return f"{winner} throws {loser}."


def _break_free(play: Play, winner: Sheet, loser: Sheet, degrees: int) -> str:
    release(play, winner)
    return f"{winner} breaks free of {loser}."


def _take_control(play: Play, winner: Sheet, loser: Sheet, degrees: int) -> str:
    seize(play, winner, loser)
    return f"{winner} takes control of the grapple with {loser}."


# Each gives the news.
MOVES: Mapping[str, Callable[..., str]] = {
    "hurt": _hurt,
    "throw_down": _throw_down,
    "push": _push,
    "throw": _throw,
    "break_free": _break_free,
    "take_control": _take_control,
}


def sturdiness(play: Play) -> Term:
    """It helps the actor against a hold, and not with one of their own."""
    sturdy = play.system.lexicon.of_sheet(play.actor).has("sturdy")
    return Term("Sturdy", 20 * (sturdy and not holding(play.scene, play.actor)))


def struggle(play: Play, move: str, **details: Any) -> None:
    """The actor's half of the test. `details` are the move's own arguments."""
    actor, rival = play.actor, grappled_with(play.scene, play.actor)
    if not rival:
        raise NotAllowed("There is nobody to struggle with.")
    pay(play, Cost.FULL, Subtype.ATTACK)
    rolled = check(play, "s", "Strength, opposed", sturdiness(play), rule=GRAPPLING)
    if not rolled.success:
        news = f"{actor} struggles with {rival}, and gets nowhere."
    elif play.system.fighting.cannot_act(rival):
        news = MOVES[move](play, actor, rival, rolled.degrees, **details)
    else:
        text, hold = f"{rival} tests Strength against {actor}.", _hold(play, actor)
        contests.challenge(play, rival, "resist_grapple", text, rolled, move=move, details=details, hold=hold)
        news = f"{actor} strains against {rival}."
    play.summarise_for_all(news)
    play.result = {"success": rolled.success, "degrees": rolled.degrees}


@action("Resist", MODIFIER, timing=Timing.PROMPT)
def resist_grapple(play: Play) -> None:
    """Test Strength. Their move fails unless they beat you."""
    actor, rival, carried = play.actor, contests.challenger(play), play.carried
    if not rival or carried["hold"] != _hold(play, actor):
        play.summarise(f"{actor} has nothing left to resist.")
        return
    theirs, own = contests.oppose(play, rival, prepared(play, "s", sturdiness(play)), GRAPPLING)
    if theirs.beats(own):
        news = MOVES[carried["move"]](play, rival, actor, theirs.degrees, **carried["details"])
    else:
        news = f"{actor} holds out against {rival}."
    play.summarise_for_all(news)
    play.result = {"resisted": not theirs.beats(own)}


def _hold(play: Play, sheet: Sheet) -> list[str]:
    """Who holds whom, so that a roll made late cannot act on a grapple that has changed."""
    rival = grappled_with(play.scene, sheet)
    if not rival:
        return []
    return [sheet.id, rival.id] if holding(play.scene, sheet) else [rival.id, sheet.id]
