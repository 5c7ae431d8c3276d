"""Getting behind cover, and showing more or less of oneself there."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules.combat.actions import Suggestion, action
from rules.combat.play import Play
from rules.dark_heresy.checks import MODIFIER
from rules.dark_heresy.core.pairs import seen_opponents
from rules.dark_heresy.core.pieces import ARMS_AND_HEAD, Cover, Shelter, keep, shelter_of, step_in
from rules.dark_heresy.core.provoking import MOVE_INPUTS
from rules.dark_heresy.costs import Cost, halves_left, pay, unaffordable
from rules.dark_heresy.cover.choosing import (
    NEW_COVER,
    a_piece,
    chosen,
    is_secret,
    new_cover,
    no_encounter,
    usual_weight,
)
from rules.dark_heresy.cover.showing import exposure
from rules.dark_heresy.movement.going import (
    PACE,
    PACE_COSTS,
    cannot_move,
    report_mishap,
    travel,
    travel_skips,
    withdraw,
)
from rules.dark_heresy.movement.terrain import TERRAIN_INPUTS
from rules.dark_heresy.profile import COVERS
from rules.dark_heresy.stats import LOCATIONS
from rules.errors import Invalid
from rules.fields import Choice, Choices, Flag

NEW = "new"
EXPOSED_AT_ONCE = 3
EXPOSED = Choices(
    "exposed", "Three locations left exposed", list(ARMS_AND_HEAD), options=LOCATIONS, sets=COVERS.sets
)
DISENGAGE = Flag("disengage", "Disengage to get there", help="A Full action, which provokes nothing.")


def _behind(play: Play) -> Shelter | None:
    shelter = shelter_of(play.scene, play.actor)
    return shelter if shelter and isinstance(shelter.piece, Cover) else None


def _showing(play: Play) -> tuple[str, ...]:
    if len(play[EXPOSED.key]) != EXPOSED_AT_ONCE:
        raise Invalid({EXPOSED.key: "Choose exactly three locations to leave exposed."})
    return tuple(play[EXPOSED.key])


def _settle(play: Play, shelter: Shelter, deed: str) -> None:
    step_in(play, play.actor, shelter)
    play.summarise_for_all(f"{play.actor} {deed} {shelter.piece.name}: {exposure(shelter)}.")
    play.result |= {"cover": shelter.piece.id, "exposed": list(shelter.exposed)}


def _suggest_taking(play: Play) -> Iterator[Suggestion]:
    scene, actor = play.scene, play.actor
    if scene.running and not (shelter_of(scene, actor) or seen_opponents(play)):
        yield Suggestion("Take cover", minor=True)


def _taking_skips(play: Play) -> set[str]:
    skipped = set(travel_skips(play))
    if not seen_opponents(play):
        skipped.add(DISENGAGE.key)
    if play[DISENGAGE.key]:
        skipped |= {each.key for each in (PACE, *TERRAIN_INPUTS, MODIFIER)}
    if play["cover"] != NEW:
        skipped |= {each.key for each in NEW_COVER}
    return skipped | ({EXPOSED.key} if play["mode"] == "full" else set())


@action(
    "Take cover",
    a_piece("cover", "Behind", Cover, also={NEW: "Something new"}),
    *NEW_COVER,
    Choice("mode", "Mode", "active", options={"active": "Active: can attack", "full": "Full: all covered"}),
    EXPOSED,
    DISENGAGE,
    *(replace(each, group="Getting there") for each in (PACE, *TERRAIN_INPUTS, *MOVE_INPUTS, MODIFIER)),
    cost=PACE_COSTS,
    group="Cover",
    objection=lambda play: no_encounter(play) or cannot_move(play),
    suggest=_suggest_taking,
    skips=_taking_skips,
    prefill=usual_weight,
)
def take_cover(play: Play) -> None:
    """A move that ends behind cover. From full cover, any attack past it is blind."""
    showing, is_new = _showing(play), play["cover"] == NEW
    cover = new_cover(play, secret=is_secret(play, [play.actor])) if is_new else chosen(play, "cover")
    if play[DISENGAGE.key]:
        play.result = {"success": True, "metres": withdraw(play)}
        play.say(f"Disengage: up to {play.result['metres']} m.", rule="opportunity_attacks")
    elif travel(play) is None:
        report_mishap(play)
        return
    if is_new:
        keep(play, cover)
    _settle(play, Shelter(cover, play["mode"] == "full", showing), "takes cover behind")


def _cannot_duck(play: Play) -> str:
    shelter = _behind(play)
    return (
        unaffordable(play, Cost.HALF)
        if shelter and not shelter.full
        else f"{play.actor} is not in active cover."
    )


@action(
    "Duck into full cover",
    cost=Cost.HALF,
    group="Cover",
    objection=_cannot_duck,
    suggest=lambda play: [Suggestion("Duck", minor=True)] if _behind(play) else [],
)
def duck(play: Play) -> None:
    """Covers all six locations. Attacks past the cover are then blind."""
    shelter = _needed(play)
    pay(play, Cost.HALF)
    _settle(play, replace(shelter, full=True), "ducks behind")


def _suggest_leaning(play: Play) -> Iterator[Suggestion]:
    shelter = _behind(play)
    if shelter and shelter.full and halves_left(play.scene, play.actor):
        yield Suggestion("Lean out", {EXPOSED.key: list(shelter.showing)}, minor=True)


def _as_before(play: Play) -> dict[str, Any]:
    shelter = _behind(play)
    return {EXPOSED.key: list(shelter.showing)} if shelter else {}


@action(
    "Lean out of cover",
    EXPOSED,
    cost=Cost.FREE,
    group="Cover",
    objection=lambda play: "" if _behind(play) else f"{play.actor} is not behind cover.",
    suggest=_suggest_leaning,
    prefill=_as_before,
)
def lean_out(play: Play) -> None:
    """Go from full cover to active, or change which three locations are exposed."""
    _settle(play, replace(_needed(play), full=False, showing=_showing(play)), "leans out from")


def _needed(play: Play) -> Shelter:
    """Not even a GM's override can do without it."""
    if shelter := _behind(play):
        return shelter
    raise Invalid({"cover": "Take cover first."})
