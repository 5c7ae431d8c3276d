import pytest

from rules.conditions import Condition
from rules.gear import State
from rules.sheet import Status
from rules.system import Health
from rules.systems import systems
from tests.rules.builders import DARK_HERESY, EVERY_GAME, acolyte, character, game_name, worn


def test_the_three_games_are_on_offer_under_their_keys():
    offered = {key: system.key for key, system in systems().items()}

    assert offered == {key: key for key in ("inquisitor", "wrath_glory", "dark_heresy")}


@pytest.mark.parametrize("system", EVERY_GAME, ids=game_name)
def test_an_ordinary_human_starts_on_their_feet_with_every_value_worked_out(system):
    human = character(system)

    assert set(system.derived(human)) >= set(system.derived_labels)
    assert all(system.limit(human, track.key) >= 0 for track in system.tracks)
    assert not any(system.collapses(human).values())
    assert set(system.collapses(human)) <= set(system.conditions)


def test_each_location_has_the_best_piece_worn_plus_any_that_stack():
    sheet = acolyte(
        worn("coat", 2, ["body", "left_arm"]),
        worn("vest", 4, ["body"]),
        worn("plates", 1, ["head", "body"], traits=["stacks"]),
    )

    armour = DARK_HERESY.armour(sheet)

    assert armour == {"head": 1, "body": 5, "right_arm": 0, "left_arm": 2, "right_leg": 0, "left_leg": 0}


@pytest.mark.parametrize("system", EVERY_GAME, ids=game_name)
@pytest.mark.parametrize(
    ("details", "points"),
    [({}, 8), ({"equipped": False}, 0), ({"state": State.FAULTY}, 0), ({"power_left": 0}, 0)],
)
def test_a_full_suit_protects_everywhere_but_only_while_worn_and_working(system, details, points):
    sheet = character(system, worn("suit", 8, power_lasts=4, **details))

    assert set(system.armour(sheet).values()) == {points}


@pytest.mark.parametrize(
    ("taken", "health"),
    [
        (0, Health.UNHURT),
        (1, Health.HURT),
        (5, Health.HURT),
        (6, Health.BADLY_HURT),
        (10, Health.BADLY_HURT),
        (11, Health.CRITICAL),
    ],
)
def test_a_rival_learns_only_a_rough_state_of_health(taken, health):
    assert DARK_HERESY.rough_health(acolyte(wounds=10, health={"wounds": taken})) == health


@pytest.mark.parametrize(
    ("details", "health"),
    [
        ({}, "critical"),
        ({"conditions": (Condition("prone"),)}, "critical"),
        ({"conditions": (Condition("unconscious"),)}, "down"),
        ({"status": Status.DEAD}, "down"),
    ],
)
def test_nine_of_eight_wounds_is_critical_until_they_cannot_act(details, health):
    assert DARK_HERESY.rough_health(acolyte(wounds=8, health={"wounds": 9}, **details)) == health
