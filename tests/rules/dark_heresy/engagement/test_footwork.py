import pytest

from rules.conditions import Condition
from rules.dark_heresy.core.pairs import engage
from rules.dark_heresy.costs import halves_left
from rules.effects import AddCondition
from rules.errors import NotAllowed
from tests.rules.dark_heresy.engagement.melee import MISS, SPEAR, at_spear_point, engaged, surrounded
from tests.rules.dark_heresy.timing.cast import asked, buttons, shown, skirmish, stun


def test_an_engaged_move_is_a_half_action_that_provokes_nothing_and_leaves_the_attack():
    fight = surrounded()
    fight.act("Kael", "engaged_move")
    fight.act("Kael", "attack", MISS, target="Vex")

    assert (list(engaged(fight)), fight.prompts) == (["Vex", "Grull"], [])
    assert "0 Half actions left" in shown(fight, "Kael")


def test_stepping_out_of_one_area_provokes_that_enemy_alone_even_with_a_reach_weapon():
    fight = surrounded(SPEAR)
    fight.act("Kael", "engaged_move", leaving=["Vex"])

    assert (list(engaged(fight)), asked(fight, "opportunity_attack")) == (["Grull"], ["Vex"])


def test_closing_on_a_reach_weapon_provokes_nothing():
    fight = at_spear_point()
    fight.next_turn()
    assert buttons(fight, "Vex")["Close with Kael"] == "engaged_move"
    fight.act("Vex", "engaged_move", closing=["Kael"])

    assert (engaged(fight), fight.prompts) == ({"Vex": "adjacent"}, [])


def test_the_reach_fighter_can_step_away_freely():
    fight = at_spear_point()
    fight.act("Kael", "engaged_move", leaving=["Vex"])

    assert (engaged(fight), fight.prompts) == ({}, [])


def test_the_one_held_at_reach_cannot_step_away_freely():
    fight = at_spear_point()
    fight.next_turn()
    fight.act("Vex", "engaged_move", leaving=["Kael"])

    assert asked(fight, "opportunity_attack") == ["Kael"]


def test_one_step_cannot_both_close_and_leave():
    with pytest.raises(NotAllowed, match="cannot both"):
        at_spear_point().act("Kael", "engaged_move", closing=["Vex"], leaving=["Vex"])


def test_disengaging_takes_the_turn_leaves_any_cover_and_provokes_nothing():
    fight = surrounded()
    fight.act("Kael", "add_cover", behind=["Kael"])
    fight.act("Kael", "disengage")

    assert fight.prompts == []
    assert shown(fight, "Kael") == ["0 Half actions left", "1 Reaction left"]


@pytest.mark.parametrize(("disengage", "provoked", "halves"), [(True, [], 0), (False, ["Vex", "Grull"], 1)])
def test_leaving_a_melee_for_cover_provokes_unless_it_is_a_disengage(disengage, provoked, halves):
    fight = surrounded()
    result = fight.act("Kael", "take_cover", mode="full", disengage=disengage).result

    assert (engaged(fight), asked(fight, "opportunity_attack")) == ({}, provoked)
    assert result["exposed"] == []
    assert halves_left(fight.scene, fight["Kael"]) == halves


def test_disengaging_into_cover_is_a_half_move_at_any_pace_and_needs_the_whole_turn():
    walked = surrounded().act("Kael", "take_cover").result["metres"]
    assert surrounded().act("Kael", "take_cover", disengage=True, pace="run").result["metres"] == walked

    fight = surrounded()
    fight.act("Kael", "engaged_move")
    with pytest.raises(NotAllowed, match="no Full action left"):
        fight.act("Kael", "take_cover", disengage=True)


def test_someone_who_is_not_engaged_pays_nothing_for_disengaging_into_cover():
    fight = skirmish()
    fight.act("Kael", "take_cover", disengage=True)

    assert halves_left(fight.scene, fight["Kael"]) == 1


@pytest.mark.parametrize(("roll", "provoked"), [(30, []), (31, ["Vex", "Grull"])])
def test_tumbling_clear_provokes_only_on_a_failed_acrobatics_test(roll, provoked):
    fight = surrounded(acrobatics="0")
    fight.act("Kael", "tumble_clear", roll)

    assert (engaged(fight), asked(fight, "opportunity_attack")) == ({}, provoked)


@pytest.mark.parametrize("action", ["engaged_move", "disengage", "tumble_clear"])
def test_footwork_is_for_those_who_are_engaged_and_on_their_feet(action):
    with pytest.raises(NotAllowed, match="not engaged"):
        skirmish().act("Kael", action)
    fight = surrounded()
    fight.do(AddCondition("Kael", Condition("prone")))
    with pytest.raises(NotAllowed, match="must stand up"):
        fight.act("Kael", action)


@pytest.mark.parametrize(("stunned", "pairs"), [(False, {"Vex": "adjacent"}), (True, {})])
def test_a_defensive_stance_engages_whoever_comes_close(stunned, pairs):
    fight = skirmish()
    fight.act("Kael", "defensive_stance")
    fight.next_turn()
    if stunned:
        stun(fight, "Kael", 1)
    fight.act("Vex", "move", entering=["Kael"])

    assert engaged(fight) == pairs


@pytest.mark.parametrize(("action", "dice"), [("disengage", []), ("tumble_clear", [30])])
def test_getting_clear_of_one_enemy_can_end_in_engaging_another(action, dice):
    fight = skirmish(acrobatics="0")
    fight.run(lambda play: engage(play, fight["Vex"], fight["Kael"]))

    fight.act("Kael", action, *dice, engage="Grull")

    assert (engaged(fight), fight.prompts) == ({"Grull": "adjacent"}, [])


def test_disengaging_into_a_defensive_stance_is_engaged_by_it():
    fight = skirmish()
    fight.run(lambda play: engage(play, fight["Vex"], fight["Kael"]))
    fight.do(AddCondition("Grull", Condition("in defensive stance")))

    fight.act("Kael", "disengage", entering=["Grull"])

    assert engaged(fight) == {"Grull": "adjacent"}
