"""Putting cover on the table, knocking it about, and taking it off."""

from rules.audience import GM_ONLY
from rules.combat.actions import FOR_THE_GM, Timing, action
from rules.combat.inputs import someone
from rules.combat.play import Play
from rules.dark_heresy.checks import MODIFIER, check
from rules.dark_heresy.core.pieces import (
    Cover,
    Piece,
    Shelter,
    Vehicle,
    audience_of,
    discard,
    keep,
    piece_named,
    step_in,
)
from rules.dark_heresy.costs import Cost, pay, unaffordable
from rules.dark_heresy.cover.choosing import (
    NEW_COVER,
    a_piece,
    chosen,
    is_secret,
    new_cover,
    no_encounter,
    nothing_there,
    usual_weight,
)
from rules.dark_heresy.cover.shelter import FACING, angle_of, strike_piece
from rules.dark_heresy.cover.showing import describe
from rules.dark_heresy.load import limits
from rules.fields import Whole
from rules.numbers import plain

PIECE = a_piece("piece", "Cover or vehicle", Cover, Vehicle)


def report(play: Play, piece: Piece, news: str) -> None:
    """News of the table itself, which has nothing to do with whose menu it came from."""
    if audience_of(play.scene, piece):
        play.summarise_for_all(news)
    else:
        # A summary always reaches the actor's side, and that may be the players'.
        play.summarise("The GM makes a note.")
        play.say(news, GM_ONLY)


@action(
    "Make cover",
    Whole("kilograms", "Its weight in kg", high=99_999, help="Leave it empty if they can plainly push it."),
    *NEW_COVER,
    MODIFIER,
    cost=Cost.HALF,
    group="Cover",
    objection=lambda play: no_encounter(play) or unaffordable(play, Cost.HALF),
    prefill=usual_weight,
)
def make_cover(play: Play) -> None:
    """Tip something over or drag it into place. Past their push limit, that takes a Strength test."""
    actor = play.actor
    cover = new_cover(play, secret=is_secret(play, [actor]))
    pay(play, Cost.HALF)
    push = limits(actor)[-1]
    if too_heavy := (play["kilograms"] or 0) > push:
        play.say(
            f"{play['kilograms']} kg is more than the {plain(push)} kg that {actor} can push.",
            rule="making_cover",
        )
    made = not too_heavy or check(play, "s", "To shift it", rule="making_cover").success
    if made:
        keep(play, cover)
    news = f"{actor} makes cover: {cover.name}." if made else f"{actor} cannot shift {cover.name}."
    play.summarise_for_all(news)
    play.result = {"success": made, "cover": cover.id if made else None}


@action(
    "Add cover",
    someone("behind", "Already behind it", lambda play, sheet: True, required=False, many=True),
    *NEW_COVER,
    group=FOR_THE_GM,
    timing=Timing.ALWAYS,
    gm_only=True,
    objection=no_encounter,
    prefill=usual_weight,
)
def add_cover(play: Play) -> None:
    """Put a piece of cover into the encounter. Anyone who starts behind it is in active cover."""
    users = play.several("behind")
    cover = new_cover(play, secret=is_secret(play, users))
    keep(play, cover)
    for sheet in users:
        step_in(play, sheet, Shelter(cover))
    report(play, cover, f"New cover: {cover.name}.")
    play.result = {"cover": cover.id}


@action(
    "Damage cover or a vehicle",
    PIECE,
    Whole("damage", "Damage", required=True),
    Whole("penetration", "Penetration", 0, high=99),
    FACING,
    group=FOR_THE_GM,
    timing=Timing.ALWAYS,
    gm_only=True,
    objection=nothing_there,
    skips=lambda play: () if _is_vehicle(play) else ("penetration", FACING.key),
)
def damage_cover(play: Play) -> None:
    """For a shot aimed at the thing itself, an explosive that lands on it, or a blast with nobody near."""
    strike_piece(play, chosen(play, PIECE.key), play["damage"], play["penetration"], angle_of(play))
    piece = chosen(play, PIECE.key)
    report(play, piece, f"{piece.name} is hit. {describe(piece)}.")


@action(
    "Remove cover or a vehicle",
    PIECE,
    group=FOR_THE_GM,
    timing=Timing.ALWAYS,
    gm_only=True,
    objection=nothing_there,
)
def remove_cover(play: Play) -> None:
    """Whoever was using it is left in the open."""
    piece = chosen(play, PIECE.key)
    report(play, piece, f"{piece.name} is gone.")
    discard(play, piece)


def _is_vehicle(play: Play) -> bool:
    return isinstance(piece_named(play.scene, play[PIECE.key] or ""), Vehicle)
