"""The odds on a form are those of the rule itself, run over every possible roll."""

import pytest

from rules.inquisitor.stats import INJURY, LOCATIONS, OUT_OF_ACTION
from rules.inquisitor.tables import RISKS
from tests.rules.builders import worn
from tests.rules.fights import player_of
from tests.rules.inquisitor.skirmish import (
    CHEST,
    GOES_WRONG,
    brute,
    declare,
    duel,
    force_field,
    gun,
    perform,
    plasma,
)
from tests.rules.odds import Moment, result, suffers

HIT = 10


def aiming(against=None, **details):
    fight = duel(gun(**details), against=against)
    declare(fight, "shoot")
    return fight


@pytest.mark.parametrize("modifier", [-100, -15, 0, 100])
def test_a_shot_at_any_modifier(modifier):
    shot = Moment(aiming(), "Vex", "perform", modifier=modifier)

    assert shot.shown == shot.true_odds(
        {"To hit": result("hit")}, settled=lambda need: need.label != "To hit"
    )


def test_where_a_hit_lands():
    def lands_on(location):
        return lambda play: play.result["hits"][0]["location"] == location

    hit = Moment(aiming(damage="3"), "Vex", "perform", HIT)

    assert hit.shown == hit.true_odds({label: lands_on(key) for key, label in LOCATIONS.items()})


@pytest.mark.parametrize("damage", ["2d6", "2d10+3", "3d4-2"])
def test_injury_and_system_shock_through_armour(damage):
    def shocked(play):
        """Someone who is knocked out by the hit has no test left to take."""
        return play.asks or play.scene.sheets["Brute"].has_condition(OUT_OF_ACTION)

    hit = Moment(aiming(brute(worn("flak", 4), t=35), damage=damage), "Vex", "perform", HIT, CHEST)
    events = {
        "Enough to injure": suffers("Brute", INJURY),
        "Enough for system shock": shocked,
    }

    assert hit.shown == hit.true_odds(events)


def test_a_force_field_stopping_a_hit():
    fight = aiming(brute(force_field(), worn("flak", 3)))
    perform(fight, HIT, CHEST, 5, 6)
    field = Moment(fight, "Brute", "force_field")

    assert field.shown == field.true_odds({"To be unharmed": result("damage", 0)})


def test_a_plasma_misfire():
    fight = duel(plasma())
    declare(fight, "shoot", dice=GOES_WRONG)
    misfire = Moment(fight, "Vex", "perform")
    rows = next(risk.results for risk in RISKS.values() if risk.resolves == "misfire")
    events = {f"It {row.happens}": result("mishap", row.name) for row in rows}

    assert misfire.shown == misfire.true_odds(events, settled=lambda need: need.label != "Plasma misfire")


def test_a_player_is_not_told_what_would_injure_a_rival():
    assert Moment(aiming(), "Vex", "perform", HIT, CHEST, runner=player_of("party")).shown == {}
