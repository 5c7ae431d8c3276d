"""Moving while engaged, getting clear, and standing on guard."""

from collections.abc import Iterator

from rules.combat.actions import Suggestion, action
from rules.combat.inputs import someone
from rules.combat.play import Play
from rules.dark_heresy.checks import MODIFIER, check
from rules.dark_heresy.costs import DEFENSIVE_STANCE, Cost, pay, unaffordable
from rules.dark_heresy.engagement.pairs import are_engaged, at_reach, engage, engaged_with, part
from rules.dark_heresy.engagement.provoking import break_away, has_reach, provoke_by_leaving
from rules.dark_heresy.load import half_move
from rules.dark_heresy.timing.holding import until_next_turn
from rules.dark_heresy.unarmed.holds import grapple_of
from rules.sheet import Sheet


def _cannot_step(play: Play, cost: Cost) -> str:
    actor = play.actor
    if not engaged_with(play.scene, actor):
        return f"{actor} is not engaged."
    if grapple_of(play.scene, actor):
        return f"{actor} is in a grapple."
    return unaffordable(play, cost) or ("" if half_move(actor) else f"{actor} cannot move.")


def _is_engaged(play: Play, sheet: Sheet) -> bool:
    return are_engaged(play.scene, play.actor, sheet)


def _is_at_reach(play: Play, sheet: Sheet) -> bool:
    return _is_engaged(play, sheet) and at_reach(play.scene, play.actor, sheet)


def _step_skips(play: Play) -> Iterator[str]:
    if not any(_is_at_reach(play, each) for each in engaged_with(play.scene, play.actor)):
        yield "closing"


@action(
    "Engaged move",
    someone("closing", "Closes to within 1 m of", _is_at_reach, required=False, many=True),
    someone("leaving", "Ends over 1 m from, and no closer to", _is_engaged, required=False, many=True),
    cost=Cost.HALF,
    group="Movement",
    objection=lambda play: _cannot_step(play, Cost.HALF),
    skips=_step_skips,
)
def engaged_move(play: Play) -> None:
    """Move 1 m. It provokes nothing while you stay next to your enemy, or close in on a reach weapon."""
    closing, leaving = (
        [play.scene.sheets[each] for each in play[key] or ()] for key in ("closing", "leaving")
    )
    play.forbid(
        *(f"A move cannot both close on {each} and leave them." for each in closing if each in leaving)
    )
    pay(play, Cost.HALF)
    actor = play.actor
    for enemy in closing:
        engage(play, actor, enemy)
    for enemy in leaving:
        if at_reach(play.scene, actor, enemy) and has_reach(actor):
            part(play, actor, enemy)
        else:
            break_away(play, enemy)
    news = f"{actor} shifts 1 m."
    play.summarise(news, news)


def _slip_away(play: Play) -> None:
    for enemy in engaged_with(play.scene, play.actor):
        part(play, play.actor, enemy)


@action(
    "Disengage",
    cost=Cost.FULL,
    group="Movement",
    objection=lambda play: _cannot_step(play, Cost.FULL),
    suggest=lambda play: [Suggestion("Disengage")] if engaged_with(play.scene, play.actor) else [],
)
def disengage(play: Play) -> None:
    """Leave every engagement with a half move, and provoke nothing."""
    pay(play, Cost.FULL)
    _slip_away(play)
    actor = play.actor
    play.summarise(f"{actor} disengages, by up to {half_move(actor)} m.", f"{actor} disengages.")


@action(
    "Tumble clear",
    MODIFIER,
    cost=Cost.HALF,
    group="Movement",
    objection=lambda play: _cannot_step(play, Cost.HALF),
)
def tumble_clear(play: Play) -> None:
    """Leave every engagement with a half move. It provokes nothing if you pass an Acrobatics test."""
    pay(play, Cost.HALF)
    passed = check(play, "acrobatics", "To get clear", rule="opportunity_attacks").success
    if passed:
        _slip_away(play)
    else:
        provoke_by_leaving(play)
    news = f"{play.actor} {'tumbles clear' if passed else 'stumbles away, wide open'}."
    play.summarise(news, news)
    play.result = {"success": passed}


@action(
    "Defensive stance",
    cost=Cost.FULL,
    group="Defence",
    objection=lambda play: unaffordable(play, Cost.FULL),
)
def defensive_stance(play: Play) -> None:
    """Until your next turn, melee attacks on you are at −20, and you have one more Reaction."""
    pay(play, Cost.FULL)
    play.do(until_next_turn(play.actor, DEFENSIVE_STANCE))
    news = f"{play.actor} takes a defensive stance."
    play.summarise(news, news)
