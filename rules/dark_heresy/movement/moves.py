"""Moving, standing up and dropping prone."""

from collections.abc import Iterator

from rules.combat.actions import Suggestion, action
from rules.combat.play import Play
from rules.conditions import Condition
from rules.dark_heresy.checks import MODIFIER
from rules.dark_heresy.core.pairs import seen_opponents
from rules.dark_heresy.core.provoking import MOVE_INPUTS
from rules.dark_heresy.costs import Cost, pay, unaffordable
from rules.dark_heresy.movement.going import (
    PACE,
    PACE_COSTS,
    cannot_move,
    report_mishap,
    travel,
    travel_skips,
)
from rules.dark_heresy.movement.terrain import TERRAIN_INPUTS
from rules.effects import AddCondition, EndCondition


def _suggest_move(play: Play) -> Iterator[Suggestion]:
    if play.scene.running and not seen_opponents(play):
        yield Suggestion("Move", minor=True)


@action(
    "Move or run",
    PACE,
    *TERRAIN_INPUTS,
    *MOVE_INPUTS,
    MODIFIER,
    cost=PACE_COSTS,
    group="Movement",
    objection=cannot_move,
    suggest=_suggest_move,
    skips=travel_skips,
)
def move(play: Play) -> None:
    """Leaves any cover, and gives each engaged enemy an attack of opportunity."""
    metres = travel(play)
    if metres is None:
        report_mishap(play)
        return
    news = f"{play.actor} {'runs' if play[PACE.key] == 'run' else 'moves'}"
    play.summarise(f"{news} up to {metres} m.", f"{news}.")


def _is_prone(play: Play) -> bool:
    return play.actor.has_condition("prone")


def _cost_to_stand(play: Play) -> Cost:
    return Cost.FREE if play.system.lexicon.of_sheet(play.actor).has("leap_up") else Cost.HALF


@action(
    "Stand up",
    cost=Cost.HALF,
    group="Movement",
    objection=lambda play: (
        unaffordable(play, _cost_to_stand(play)) if _is_prone(play) else f"{play.actor} is not prone."
    ),
    suggest=lambda play: [Suggestion("Stand up", condition="prone")] if _is_prone(play) else [],
)
def stand_up(play: Play) -> None:
    """Ends being prone. With Leap Up it is free."""
    pay(play, _cost_to_stand(play))
    play.do(EndCondition(play.actor.id, "prone"))
    play.summarise_for_all(f"{play.actor} stands up.")


@action(
    "Drop prone",
    cost=Cost.FREE,
    group="Movement",
    objection=lambda play: f"{play.actor} is prone already." if _is_prone(play) else "",
)
def drop_prone(play: Play) -> None:
    """Harder to shoot, but easier to hit in melee and slower to evade."""
    play.do(AddCondition(play.actor.id, Condition("prone")))
    play.summarise_for_all(f"{play.actor} drops prone.")
