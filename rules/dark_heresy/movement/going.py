"""The course of any ordinary move, whether it ends in the open, in cover or in a vehicle."""

from collections.abc import Iterator

from rules.combat.play import Play
from rules.dark_heresy.core.holds import SNARED, grapple_objection
from rules.dark_heresy.core.pairs import part_from_all
from rules.dark_heresy.core.pieces import step_out
from rules.dark_heresy.core.provoking import ENGAGE, arrival_skips, arrive, provoke_by_leaving
from rules.dark_heresy.costs import Cost, Subtype, pay, unaffordable
from rules.dark_heresy.load import half_move
from rules.dark_heresy.movement.falling import HANGING
from rules.dark_heresy.movement.terrain import cross, terrain_skips
from rules.effects import until_next_turn
from rules.fields import Choice

RUNNING = "running"
PACE = Choice(
    "pace",
    "Pace",
    "half_move",
    options={"half_move": "Half move", "full_move": "Full move", "run": "Run"},
    aliases={"half": "half_move", "full": "full_move"},
)
PACE_COSTS = "Half or Full action"


def rooted(play: Play) -> str:
    """Why the actor cannot go anywhere, however many actions they have."""
    actor = play.actor
    if held := grapple_objection(play):
        return held
    if stuck := next(filter(actor.has_condition, (SNARED, HANGING)), None):
        return f"{actor} is {stuck}."
    if actor.has_condition("prone"):
        return f"{actor} is prone, and must stand up first."
    return "" if half_move(actor) else f"{actor} cannot move: their half move is 0 m."


def cannot_move(play: Play) -> str:
    return rooted(play) or unaffordable(play, Cost.HALF)


def travel_skips(play: Play) -> Iterator[str]:
    yield from terrain_skips(play)
    yield from arrival_skips(play)
    if play[PACE.key] == "run":
        yield ENGAGE.key


def set_off(play: Play, cost: Cost, *subtypes: Subtype) -> None:
    pay(play, cost, *subtypes)
    step_out(play, play.actor)
    provoke_by_leaving(play)


def travel(play: Play) -> int | None:
    """The metres that the actor may cover at their `PACE`; None if the terrain stops them."""
    actor, pace = play.actor, play[PACE.key]
    set_off(play, Cost.HALF if pace == "half_move" else Cost.FULL)
    metres = cross(play, play.system.derived(actor)[pace])
    play.result = {"success": metres is not None, "metres": metres or 0}
    if metres is None:
        return None
    play.say(f"{PACE.show(pace)}: up to {metres} m.", rule="moving")
    if pace == "run" and play.scene.running:
        play.do(until_next_turn(actor.id, RUNNING))
    arrive(play, running=pace == "run")
    return metres


def withdraw(play: Play) -> int:
    """A Disengage, which provokes nothing. Gives the metres that the actor may cover."""
    pay(play, Cost.FULL)
    step_out(play, play.actor)
    part_from_all(play, play.actor)
    arrive(play)
    return half_move(play.actor, play.system.lexicon)


def report_mishap(play: Play) -> None:
    fell = play.actor.has_condition("prone")
    news = f"{play.actor} {'falls on the way' if fell else 'fails to get over the obstacle'}."
    play.summarise_for_all(news)
