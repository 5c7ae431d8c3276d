"""Sides take turns about, and each chooses who goes next."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from rules.combat import turns
from rules.combat.actions import Suggestion, Timing, action
from rules.combat.inputs import Pick, someone
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.effects import Remember, Reorder
from rules.sheet import Sheet
from rules.wrath_glory.costs import spent
from rules.wrath_glory.glory import pool_of, spend_point

# The camp that had the last turn, and the one that has two in a row. Someone hidden changes neither, since
# being let to seize, or refused, would give their turn away.
_WENT_LAST, _GOES_TWICE = "went_last", "goes_twice"


def camp(sheet: Sheet) -> str:
    """All of the GM's sides share one place in the rotation."""
    return sheet.side if sheet.players_side else ""


def alternated(fighters: Sequence[Sheet], after: Sheet | None = None) -> list[Sheet]:
    """One from each camp in turn: the players' first, or else the camp that follows `after`'s.

    The hidden come last, since a gap in the rotation would give them away.
    """
    camps = sorted({camp(sheet) for sheet in (*fighters, after) if sheet}, key=lambda each: (not each, each))
    if after:
        start = camps.index(camp(after)) + 1
        camps = camps[start:] + camps[:start]
    queues = ([sheet for sheet in fighters if camp(sheet) == each and not sheet.hidden] for each in camps)
    dealt = [sheet for one_each in zip_longest(*queues) for sheet in one_each if sheet]
    return dealt + [sheet for sheet in fighters if sheet.hidden]


def seat(scene: Scene, newcomer: Sheet) -> int:
    """Later this round: between two of another camp who would go one after the other, or else last."""
    places = scene.order[scene.order.index(scene.active) :] if scene.active in scene.order else ()
    rest = [scene.sheets[each] for each in places if each in scene.sheets]
    for one, other in pairwise(() if newcomer.hidden else rest):
        if other.id not in scene.initiative and (other.hidden or camp(one) == camp(other) != camp(newcomer)):
            return scene.order.index(other.id)
    return len(scene.order)


def note_start(play: Play, acting: Sheet) -> None:
    if not acting.hidden:
        again = play.scene.recall(None, _WENT_LAST) == camp(acting)
        play.do(Remember(None, _GOES_TWICE, camp(acting) if again else None))


def note_end(play: Play, acting: Sheet) -> None:
    if not acting.hidden:
        play.do(Remember(None, _WENT_LAST, camp(acting)))


def close_ranks(play: Play, acting: Sheet) -> None:
    """If whoever was to go next has fallen or left, their side does not lose its place."""
    waiting = _waiting(play.scene)
    if waiting and waiting[0].id != turns.still_to_go(play.scene)[0] and not play.scene.initiative:
        _requeue(play, alternated(waiting, after=acting))


def _waiting(scene: Scene) -> list[Sheet]:
    present = (scene.sheets[each] for each in turns.still_to_go(scene) if each in scene.sheets)
    return [sheet for sheet in present if not scene.system.fighting.is_out(sheet)]


def _allies_waiting(play: Play) -> list[Sheet]:
    return [each for each in _waiting(play.scene) if camp(each) == camp(play.actor) and play.sees(each)]


def _requeue(play: Play, sheets: Sequence[Sheet]) -> None:
    """They fill the same places as before, in this order."""
    moving, queue = {sheet.id for sheet in sheets}, iter(sheets)
    play.do(Reorder(tuple(next(queue).id if each in moving else each for each in play.scene.order)))


def _ally(label: str) -> Pick:
    return someone("who", label, lambda play, sheet: sheet.id in [each.id for each in _allies_waiting(play)])


def _themselves(play: Play) -> dict[str, str]:
    return {"who": play.actor.id} if play.actor.id in turns.still_to_go(play.scene) else {}


def _nobody_waits(play: Play) -> str:
    return "" if _allies_waiting(play) else "Nobody on this side is waiting for a turn this round."


def _next_objection(play: Play) -> str:
    return _nobody_waits(play) or (
        "" if _allies_waiting(play)[1:] else "Only one of this side is left to go."
    )


def _suggest_next(play: Play) -> Iterator[Suggestion]:
    if play.actor in _allies_waiting(play)[1:] and not play.scene.initiative:
        yield Suggestion("Take our side’s next turn", {"who": play.actor.id})


@action(
    "Choose who goes next",
    _ally("Who"),
    group="Turn",
    timing=Timing.ANY_TURN,
    objection=_next_objection,
    suggest=_suggest_next,
    prefill=_themselves,
)
def go_next(play: Play) -> None:
    """Give this side’s next turn to someone who has not had one this round."""
    chosen = play.who("who")
    _requeue(play, sorted(_allies_waiting(play), key=lambda sheet: sheet.id != chosen.id))
    news = f"{chosen} will take their side’s next turn."
    play.say(news, chosen.audience, rule="turn_order")
    play.summarise_for_all(news)


def _hand_over_objection(play: Play) -> str:
    begun = spent(play.scene, play.actor)
    return f"{play.actor} has already begun this turn." if begun else _nobody_waits(play)


def _suggest_hand_over(play: Play) -> Iterator[Suggestion]:
    if not play.scene.initiative:
        allies = _allies_waiting(play)
        yield Suggestion(f"Let {allies[0] if len(allies) == 1 else 'another'} go first", minor=True)


@action(
    "Let another go first",
    _ally("Who goes now"),
    group="Turn",
    objection=_hand_over_objection,
    suggest=_suggest_hand_over,
)
def hand_over(play: Play) -> None:
    """Swap places with someone on this side who has not had a turn this round."""
    chosen = play.who("who")
    turns.hand_over(play, chosen)
    news = f"{play.actor} waits, and it is {chosen}’s turn."
    play.summarise(news, "" if chosen.hidden else news)


def _seize_objection(play: Play) -> str:
    scene, pool = play.scene, pool_of(play.scene, play.actor)
    acting = scene.sheets.get(scene.active or "")
    if not acting or camp(acting) != camp(play.actor):
        return "A side can seize the initiative only during one of its own turns."
    # In a round that release 0.1 began, "seizing" lists whose the two turns are.
    if scene.recall(None, _GOES_TWICE) == camp(acting) or acting.id in scene.recall(None, "seizing", ()):
        return "A side cannot have more than two turns in a row."
    return _nobody_waits(play) or ("" if pool.value else f"There is no {pool.label} to spend.")


def _suggest_seize(play: Play) -> Iterator[Suggestion]:
    seen = [sheet for sheet in _waiting(play.scene) if not sheet.hidden]
    involved = play.actor.id in (play.scene.active, *turns.still_to_go(play.scene))
    if involved and seen and camp(seen[0]) != camp(play.actor):
        label = pool_of(play.scene, play.actor).label
        yield Suggestion(f"Seize the initiative · 1 {label}", _themselves(play), minor=True)


@action(
    "Seize the initiative",
    _ally("Who goes straight after"),
    cost="1 Glory or Ruin",
    group="Turn",
    timing=Timing.ANY_TURN,
    objection=_seize_objection,
    suggest=_suggest_seize,
    prefill=_themselves,
)
def seize(play: Play) -> None:
    """This side takes a second turn in a row, with someone who has not had one this round."""
    chosen = play.who("who")
    rest = [sheet for sheet in _waiting(play.scene) if sheet.id != chosen.id]
    _requeue(play, [chosen, *(rest if play.scene.initiative else alternated(rest, after=chosen))])
    play.do(Remember(None, _WENT_LAST, camp(chosen)), Remember(None, _GOES_TWICE, camp(chosen)))
    spend_point(play)
    play.summarise_for_all(f"{chosen} seizes the initiative, and goes next.")
