"""Moving while engaged, getting clear, and standing on guard."""

from collections.abc import Iterator

from rules.combat.actions import Suggestion, action
from rules.combat.inputs import someone
from rules.combat.play import Play
from rules.dark_heresy.checks import MODIFIER, check
from rules.dark_heresy.core.pairs import (
    are_engaged,
    at_reach,
    engage,
    keep_up,
    pair_of,
    part,
    part_from_all,
    seen_opponents,
)
from rules.dark_heresy.core.pieces import step_out, unbrace
from rules.dark_heresy.core.provoking import (
    MOVE_INPUTS,
    arrival_skips,
    arrive,
    break_away,
    has_reach,
    provoke_by_leaving,
)
from rules.dark_heresy.costs import DEFENSIVE_STANCE, Cost, pay, unaffordable
from rules.dark_heresy.movement.going import rooted, withdraw
from rules.effects import until_next_turn
from rules.sheet import Sheet


def _cannot_step(play: Play, cost: Cost) -> str:
    if not seen_opponents(play):
        return f"{play.actor} is not engaged."
    return rooted(play) or unaffordable(play, cost)


def _is_engaged(play: Play, sheet: Sheet) -> bool:
    return are_engaged(play.scene, play.actor, sheet)


def _is_at_reach(play: Play, sheet: Sheet) -> bool:
    return at_reach(play.scene, play.actor, sheet)


def _at_reach(play: Play) -> list[Sheet]:
    return [each for each in seen_opponents(play) if _is_at_reach(play, each)]


def _suggest_closing(play: Play) -> Iterator[Suggestion]:
    if not has_reach(play.actor):
        for enemy in _at_reach(play)[:1]:
            yield Suggestion(f"Close with {enemy}", {"closing": [enemy.id]})


@action(
    "Engaged move",
    someone("closing", "Closes to within 1 m of", _is_at_reach, required=False, many=True),
    someone("leaving", "Ends over 1 m from, and no closer to", _is_engaged, required=False, many=True),
    cost=Cost.HALF,
    group="Movement",
    objection=lambda play: _cannot_step(play, Cost.HALF),
    suggest=_suggest_closing,
    skips=lambda play: () if _at_reach(play) else ("closing",),
)
def engaged_move(play: Play) -> None:
    """Move 1 m. It provokes nothing while you stay next to your enemy, or close in on a reach weapon."""
    closing, leaving = play.several("closing"), play.several("leaving")
    play.forbid(
        *(f"A move cannot both close on {each} and leave them." for each in closing if each in leaving)
    )
    pay(play, Cost.HALF)
    actor = play.actor
    unbrace(play, actor)
    for enemy in closing:
        engage(play, actor, enemy)
    for enemy in leaving:
        if at_reach(play.scene, actor, enemy) and has_reach(actor):
            part(play, actor, enemy)
        else:
            break_away(play, enemy)
    play.summarise_for_all(f"{actor} shifts 1 m.")


def _suggest_keeping(play: Play) -> Iterator[Suggestion]:
    """Only for an engagement that would lapse as this turn ends."""
    for enemy in _at_reach(play):
        pair = pair_of(play.scene, play.actor, enemy)
        if pair and pair.engager == play.actor.id and not pair.kept_up:
            yield Suggestion(f"Keep {enemy} at reach", {"target": enemy.id})


@action(
    "Keep at reach",
    someone("target", "Whom", _is_at_reach),
    cost=Cost.FREE,
    group="Movement",
    objection=lambda play: "" if _at_reach(play) else f"{play.actor} is not engaged at reach.",
    suggest=_suggest_keeping,
)
def keep_at_reach(play: Play) -> None:
    """Declare it again, so that it does not lapse in a round when neither of you attacks."""
    keep_up(play, play.actor, play.who("target"))
    play.summarise_for_all(f"{play.actor} keeps {play.who('target')} at reach.")


@action(
    "Disengage",
    *MOVE_INPUTS,
    cost=Cost.FULL,
    group="Movement",
    objection=lambda play: _cannot_step(play, Cost.FULL),
    suggest=lambda play: [Suggestion("Disengage", minor=True)] if seen_opponents(play) else [],
    skips=arrival_skips,
)
def disengage(play: Play) -> None:
    """Leave every engagement with a half move, and provoke nothing."""
    metres, actor = withdraw(play), play.actor
    play.summarise(f"{actor} disengages, by up to {metres} m.", f"{actor} disengages.")


@action(
    "Tumble clear",
    *MOVE_INPUTS,
    MODIFIER,
    cost=Cost.HALF,
    group="Movement",
    objection=lambda play: _cannot_step(play, Cost.HALF),
    skips=arrival_skips,
)
def tumble_clear(play: Play) -> None:
    """Leave every engagement with a half move. It provokes nothing if you pass an Acrobatics test."""
    pay(play, Cost.HALF)
    step_out(play, play.actor)
    passed = check(play, "acrobatics", "To get clear", rule="opportunity_attacks").success
    if passed:
        part_from_all(play, play.actor)
    else:
        provoke_by_leaving(play)
    arrive(play)
    play.summarise_for_all(f"{play.actor} {'tumbles clear' if passed else 'stumbles away, wide open'}.")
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
    play.do(until_next_turn(play.actor.id, DEFENSIVE_STANCE))
    play.summarise_for_all(f"{play.actor} takes a defensive stance.")
