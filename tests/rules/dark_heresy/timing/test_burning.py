from contextlib import nullcontext
from dataclasses import replace

import pytest

from rules.combat import turns
from rules.dark_heresy.core.fire import ignite
from rules.effects import EndCondition
from rules.errors import NotAllowed
from rules.sheet import Talent
from tests.rules.builders import DARK_HERESY, acolyte, worn
from tests.rules.dark_heresy.timing.cast import asked, buttons, skirmish, stun
from tests.rules.fights import Fight, foe

HEAT = (Talent("Resistance (Heat)"),)


def light(fight, name="Kael", flame_weapon=False):
    fight.run(lambda play: ignite(play, fight[name], flame_weapon=flame_weapon))
    return fight


def burning(*gear, **kael):
    """At the start of Kael's turn, with the prompt waiting."""
    fight = light(skirmish(*gear, **kael))
    fight.next_round()
    return fight


def test_fire_ignores_armour_tires_and_a_passed_willpower_test_keeps_the_turn():
    fight = burning(worn("plate", 8))
    play = fight.answer("burn", 9, 30)

    assert fight["Kael"].health == {"wounds": 6, "fatigue": 1}
    assert play.result == {"wounds": 6, "can_act": True}
    fight.act("Kael", "other_action", takes="full")


def test_a_failed_willpower_test_loses_the_turn():
    fight = burning()
    fight.answer("burn", 1, 31)

    with pytest.raises(NotAllowed, match="no Full action left"):
        fight.act("Kael", "put_out_fire", 1)


@pytest.mark.parametrize(("roll", "acts"), [(40, True), (41, False)])
def test_resistance_to_heat_adds_ten_to_the_willpower_test(roll, acts):
    assert burning(talents=HEAT).answer("burn", 1, roll).result["can_act"] == acts


def test_the_stunned_burn_but_have_no_turn_to_test_for():
    fight = burning()
    stun(fight, "Kael", 1)

    assert fight.answer("burn", 5).result == {"wounds": 2, "can_act": False}


def test_nothing_is_done_before_the_burn_is_rolled():
    with pytest.raises(NotAllowed, match="Kael has to roll for “Burn” first"):
        burning().act("Kael", "other_action", takes="full")


@pytest.mark.parametrize("ending", ["fate", "by hand"])
@pytest.mark.parametrize(("roll", "acts"), [(30, True), (31, False)])
def test_someone_whose_stun_ends_after_they_burned_still_tests_to_act(ending, roll, acts):
    fight = burning(fate=1)
    stun(fight, "Kael", 1)
    fight.answer("burn", 1)
    fight.act("Kael", "end_stun") if ending == "fate" else fight.do(EndCondition("Kael", "stunned"))

    with pytest.raises(NotAllowed, match="has to pass a Willpower test"):
        fight.act("Kael", "other_action", takes="full")
    assert buttons(fight, "Kael")["Test Willpower to act"] == "act_on_fire"
    assert fight.act("Kael", "act_on_fire", roll).result == {"can_act": acts}
    with pytest.raises(NotAllowed, match="No such test"):
        fight.act("Kael", "act_on_fire", 1)
    with nullcontext() if acts else pytest.raises(NotAllowed, match="action left this turn"):
        fight.act("Kael", "other_action", takes="full")


def test_a_stun_that_ends_before_the_burn_leaves_the_one_test():
    fight = burning(fate=1)
    stun(fight, "Kael", 1)
    fight.act("Kael", "end_stun")

    assert fight.answer("burn", 1, 30).result["can_act"]
    assert fight.act("Kael", "other_action", takes="full").summaries


def test_a_roll_made_a_round_late_does_not_cost_the_new_turn():
    fight = burning()
    fight.next_round()
    fight.answer("burn", 1, 99)
    fight.answer("burn", 1, 1)

    assert fight.act("Kael", "other_action", takes="full").summaries


def test_a_fire_that_was_ended_meanwhile_does_no_harm():
    fight = burning()
    fight.do(EndCondition("Kael", "on fire"))
    fight.answer("burn")

    assert fight["Kael"].health == {}


def test_adding_combatants_in_mid_round_burns_nobody_twice():
    fight = Fight(DARK_HERESY, acolyte(name="A"), acolyte(name="B"))
    fight.scene = replace(fight.scene, initiative={"A": 15, "B": 10})
    light(fight, "B").start().next_turn()
    sheets = {**fight.scene.sheets, **{name: foe(acolyte(name=name)) for name in "CD"}}
    initiative = {**fight.scene.initiative, "C": 12, "D": 5}
    fight.scene = replace(fight.scene, sheets=sheets, order=tuple(sheets), initiative=initiative)
    fight.run(lambda play: turns.join(play, "CD"))

    acted = [fight.scene.active, *(fight.next_turn().scene.active for _ in range(3))]
    assert (acted, asked(fight, "burn")) == (["B", "D", "A", "C"], ["B"])
    fight.next_turn()
    assert asked(fight, "burn") == ["B", "B"]


def test_a_turn_that_is_handed_over_burns_once():
    fight = burning()
    fight.run(lambda play: turns.hand_over(play, fight["Vex"]))
    fight.next_turn()

    assert (fight.scene.active, asked(fight, "burn")) == ("Kael", ["Kael"])


@pytest.mark.parametrize(
    ("talents", "flame_weapon", "water", "target"),
    [((), False, False, 20), (HEAT, False, False, 30), ((), True, True, 30), ((), False, True, 40)],
)
def test_putting_it_out_is_agility_less_ten_with_water_and_resistance(talents, flame_weapon, water, target):
    for roll, left in ((target, []), (target + 1, ["on fire"])):
        fight = light(skirmish(talents=talents), flame_weapon=flame_weapon)
        assert buttons(fight, "Kael")["Put it out"] == "put_out_fire"
        fight.act("Kael", "put_out_fire", roll, water=water)

        assert fight.conditions("Kael") == left


@pytest.mark.parametrize(("rounds_later", "roll", "out"), [(0, 40, True), (0, 41, False), (1, 21, False)])
def test_each_helper_adds_ten_for_the_coming_turn_only(rounds_later, roll, out):
    fight = light(skirmish())
    for helper in ("Vex", "Grull"):
        fight.next_turn()
        fight.act(helper, "help_put_out_fire")
    fight.next_turn()
    fight.answer("burn", 1, 1)
    for _ in range(rounds_later):
        fight.next_round()
        fight.answer("burn", 1, 1)

    assert fight.act("Kael", "put_out_fire", roll).result == {"success": out}
