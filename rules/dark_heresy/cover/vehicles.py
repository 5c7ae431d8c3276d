"""Vehicles: riding in one, and jinking an aircraft."""

from rules.combat.actions import FOR_THE_GM, Timing, action
from rules.combat.inputs import someone
from rules.combat.play import Play
from rules.dark_heresy.checks import MODIFIER, check
from rules.dark_heresy.core.pieces import Shelter, Vehicle, keep, next_id, shelter_of, step_in
from rules.dark_heresy.costs import Cost, pay, unaffordable
from rules.dark_heresy.cover.choosing import a_piece, chosen, free_name, in_sight, is_secret, no_encounter
from rules.dark_heresy.cover.placing import report
from rules.dark_heresy.cover.shelter import FACING
from rules.dark_heresy.movement.going import cannot_move, set_off
from rules.dark_heresy.stats import AVERAGE_SIZE
from rules.fields import Flag, Text, Whole
from rules.modifiers import Term
from rules.numbers import count
from rules.sheet import Sheet


@action(
    "Add a vehicle",
    Text("name", "Name", "Vehicle", max_length=40),
    *(Whole(key, f"{label} armour", 15, high=99) for key, label in FACING.options.items()),
    Whole("size", "Size", 6, low=1, high=10, help="4 is average, 5 hulking, 8 immense."),
    Flag("enclosed", "Its crew is guarded or enclosed"),
    Flag("aircraft", "It is an aircraft"),
    someone("aboard", "Already aboard", lambda play, sheet: True, required=False, many=True),
    group=FOR_THE_GM,
    timing=Timing.ALWAYS,
    gm_only=True,
    objection=no_encounter,
)
def add_vehicle(play: Play) -> None:
    """If it is open or has windows, its armour covers the bodies and legs of those aboard."""
    crew = play.several("aboard")
    vehicle = Vehicle(
        next_id(play.scene, "vehicle"),
        free_name(play, play["name"]),
        {facing: play[facing] for facing in FACING.options},
        play["size"],
        play["aircraft"],
        play["enclosed"],
        secret=is_secret(play, crew),
    )
    keep(play, vehicle)
    for sheet in crew:
        _seat(play, sheet, vehicle)
    report(play, vehicle, f"New vehicle: {vehicle.name}.")
    play.result = {"vehicle": vehicle.id}


def _cannot_board(play: Play) -> str:
    if not in_sight(play, Vehicle):
        return "This encounter has no vehicles."
    return cannot_move(play)


@action(
    "Board a vehicle",
    a_piece("vehicle", "Vehicle", Vehicle),
    cost=Cost.HALF,
    group="Vehicles",
    objection=_cannot_board,
)
def board_vehicle(play: Play) -> None:
    """A half move. Any later move gets them out again."""
    vehicle = chosen(play, "vehicle")
    assert isinstance(vehicle, Vehicle)
    set_off(play, Cost.HALF)
    _seat(play, play.actor, vehicle)
    play.summarise_for_all(f"{play.actor} boards {vehicle.name}.")


def _aircraft(play: Play) -> Vehicle | None:
    shelter = shelter_of(play.scene, play.actor)
    return (
        shelter.piece if shelter and isinstance(shelter.piece, Vehicle) and shelter.piece.aircraft else None
    )


def _cannot_jink(play: Play) -> str:
    return unaffordable(play, Cost.REACTION) if _aircraft(play) else f"{play.actor} is not in an aircraft."


@action(
    "Jink",
    MODIFIER,
    cost=Cost.REACTION,
    group="Vehicles",
    timing=Timing.ANY_TURN,
    objection=_cannot_jink,
)
def jink(play: Play) -> None:
    """Test Operate to throw an aircraft clear of fire. Each degree of success avoids one hit on it."""
    aircraft = _aircraft(play)
    pay(play, Cost.REACTION)
    bulk = max(0, aircraft.size - AVERAGE_SIZE) if aircraft else 0
    rolled = check(play, "operate", "To jink", Term("size", -10 * bulk), rule="jinking")
    avoided = rolled.degrees if rolled.success else 0
    news = (
        f"{play.actor} jinks, avoiding up to {count(avoided, 'hit')}."
        if avoided
        else f"{play.actor} fails to jink."
    )
    play.summarise_for_all(news)
    play.result = {"success": rolled.success, "avoided": avoided}


def _seat(play: Play, sheet: Sheet, vehicle: Vehicle) -> None:
    step_in(play, sheet, Shelter(vehicle, full=vehicle.enclosed))
