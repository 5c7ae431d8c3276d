import pytest

from rules.conditions import Condition
from rules.effects import Damage
from rules.errors import NotAllowed
from tests.rules.builders import INQUISITOR, agent
from tests.rules.fights import Fight
from tests.rules.inquisitor.skirmish import buttons, duel, fail, gun, plasma


@pytest.mark.parametrize("name", ["prone", "stunned", "out of action"])
def test_between_fights_one_button_ends_what_time_would_cure(name):
    fight = Fight(INQUISITOR, agent(conditions=(Condition(name),)))
    [inputs] = buttons(fight, "recover").values()
    fight.act("Vex", "recover", **inputs)

    assert fight.conditions("Vex") == []


def test_time_does_not_bring_round_someone_whose_injuries_are_past_consciousness():
    fight = Fight(INQUISITOR, agent())
    fight.do(Damage("Vex", "injury", 26))

    with pytest.raises(NotAllowed, match="Nothing will pass"):
        fight.act("Vex", "recover")


def test_between_fights_a_weapon_is_picked_up_with_no_waiting():
    fight = Fight(INQUISITOR, agent(plasma()))
    fail(fight, "shoot", 3, 1, 1, 10)
    fight.act("Vex", "ready_weapon", **buttons(fight, "ready_weapon")["Pick up"])

    assert fight.item("plasma").usable


def test_between_fights_a_reload_takes_no_actions():
    fight = Fight(INQUISITOR, agent(gun(charges_left=0, profile={"reload": 3})))
    fight.act("Vex", "ready_weapon", **buttons(fight, "ready_weapon")["Reload"])

    assert fight.item("gun").charges_left == 6


@pytest.mark.parametrize("action", ["recover", "ready_weapon"])
def test_nothing_comes_free_in_a_fight(action):
    fight = duel(gun(charges_left=0), conditions=(Condition("prone"),))

    assert buttons(fight, action) == {}
    with pytest.raises(NotAllowed, match="takes a declared action"):
        fight.act("Vex", action)
