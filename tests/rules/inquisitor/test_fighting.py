from dataclasses import replace

import pytest

from rules.effects import ChangeStat, Damage
from tests.rules.builders import INQUISITOR, agent, cargo
from tests.rules.fights import Fight
from tests.rules.inquisitor.skirmish import brute


def test_speed_goes_first_and_initiative_breaks_ties():
    laden = agent(cargo(130), name="Laden", i=80)
    fight = Fight(INQUISITOR, laden, agent(name="Slower", i=50), agent(name="Quicker", i=60)).start()

    assert fight.scene.order == ("Quicker", "Slower", "Laden")


@pytest.mark.parametrize(("dice", "first"), [((7, 3), "Vex"), ((3, 7), "Brute"), ((5, 5, 1, 2), "Brute")])
def test_equals_on_different_sides_roll_off(dice, first):
    assert Fight(INQUISITOR, agent(), brute()).start(*dice).scene.active == first


def test_the_order_is_settled_again_only_when_a_round_starts():
    fight = Fight(INQUISITOR, agent(i=60), brute(i=40)).start()
    fight.do(ChangeStat("Brute", "i", 40))
    assert fight.scene.order == ("Vex", "Brute")

    fight.next_round()

    assert (fight.scene.round, fight.scene.order) == (2, ("Brute", "Vex"))


def test_initiatives_given_by_hand_go_in_plain_descending_order():
    fight = Fight(INQUISITOR, agent(name="A", i=90), agent(name="B", i=10), agent(name="C"))
    fight.scene = replace(fight.scene, initiative={"A": 5, "B": 15, "C": 12})

    assert fight.start().scene.order == ("B", "C", "A")


def test_someone_out_of_action_is_passed_over():
    fight = Fight(INQUISITOR, agent(), brute(), brute(name="Thug")).start_as_listed()
    fight.do(Damage("Brute", "injury", 26))
    fight.next_turn()

    assert fight.scene.active == "Thug"
