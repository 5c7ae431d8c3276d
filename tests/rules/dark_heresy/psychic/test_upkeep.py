import pytest

from rules.dark_heresy.costs import halves_left
from rules.errors import NotAllowed
from tests.rules.dark_heresy.psychic.coven import battle, cast, gathering
from tests.rules.dark_heresy.timing.cast import buttons, shown


def sustained(fight):
    return [text for text in shown(fight, "Nim") if text.startswith("Sustaining")]


def test_a_power_needs_no_sustaining_in_the_turn_of_its_casting():
    fight = battle()
    cast(fight, "Dome", 10)

    with pytest.raises(NotAllowed, match="No power needs keeping up"):
        fight.act("Nim", "sustain_power")


def test_a_power_lasts_while_it_is_given_its_action_in_each_turn():
    fight = battle()
    cast(fight, "Dome", 10)
    fight.next_round()
    assert sustained(fight) == ["Sustaining Dome (3): needs a Half action"]
    assert "Sustain Dome" in buttons(fight, "Nim")

    fight.act("Nim", "sustain_power")
    assert halves_left(fight.scene, fight["Nim"]) == 1
    fight.next_round()
    assert sustained(fight)

    fight.next_turn()
    assert sustained(fight) == []


def test_a_failed_power_is_not_sustained():
    fight = battle()
    cast(fight, "Shield", 51)

    assert sustained(fight) == []


def test_casting_a_power_again_replaces_it():
    fight = gathering()
    cast(fight, "Shield", 10)
    cast(fight, "Shield", 10, rating=1)

    assert sustained(fight) == ["Sustaining Shield (1)"]


def test_a_power_raised_beforehand_is_still_up_in_the_fight_and_can_be_let_go_on_any_turn():
    fight = gathering()
    cast(fight, "Shield", 10)
    fight.start_as_listed().next_turn()
    assert sustained(fight) == ["Sustaining Shield (3)"]

    fight.act("Nim", "release_power")

    assert sustained(fight) == []
