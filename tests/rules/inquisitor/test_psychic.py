import pytest

from rules.effects import Damage
from rules.inquisitor import Inquisitor
from tests.rules.builders import INQUISITOR
from tests.rules.fights import heard
from tests.rules.inquisitor.skirmish import duel, fail, succeed


def willpower(fight):
    return INQUISITOR.value(fight["Vex"], "wp")


@pytest.mark.parametrize(("before", "after"), [(70, 57), (13, 0), (8, 0)])
def test_a_power_that_goes_wrong_costs_2d10_willpower_down_to_nothing(before, after):
    fight = duel(wp=before)

    assert fail(fight, "psychic_power", 6, 7).result["success"] is False
    assert willpower(fight) == after


def test_the_gm_can_restore_lost_willpower():
    fight = duel(wp=8)
    fail(fight, "psychic_power", 6, 7)
    fight.do(Damage("Vex", "lost_willpower", -8))

    assert willpower(fight) == 8


@pytest.mark.parametrize(("roll", "success"), [(70, True), (71, False)])
def test_a_safe_power_is_a_willpower_test_that_costs_nothing(roll, success):
    fight = duel(wp=70)

    assert succeed(fight, "psychic_power", roll).result["success"] is success
    assert willpower(fight) == 70


@pytest.mark.parametrize(("dice", "after"), [((70,), 70), ((71, 6, 7), 57)])
def test_a_setting_makes_a_failed_test_cost_willpower_too(dice, after):
    fight = duel(wp=70, system=Inquisitor({"failed_powers_drain": True}))
    succeed(fight, "psychic_power", *dice)

    assert willpower(fight) == after


def test_a_rival_does_not_learn_what_was_lost():
    play = fail(duel(), "psychic_power", 6, 7)

    assert heard(play.summaries + play.lines, "enemies") == ["Vex loses hold of the power."]
