import pytest

from rules.errors import NotAllowed
from tests.rules.builders import INQUISITOR
from tests.rules.inquisitor.skirmish import (
    GOES_WRONG,
    SAFE,
    declare,
    duel,
    perform,
    readouts,
    statuses,
)


def overtaken(*actions, dice=SAFE):
    """The first action is done when the GM offers the test."""
    fight = duel()
    declare(fight, *actions, dice=dice)
    perform(fight)
    fight.act("Vex", "allow_change_of_plan")
    return fight


@pytest.mark.parametrize("name", ["mark_risky", "allow_change_of_plan"])
def test_only_the_gm_has_a_say_over_a_plan(name):
    assert INQUISITOR.fighting.actions[name].gm_only


@pytest.mark.parametrize(
    ("dice", "expected"), [(GOES_WRONG, ["ready", "fails", "lost"]), (SAFE, ["ready"] * 3)]
)
def test_the_dice_already_rolled_decide_an_action_that_the_gm_calls_risky(dice, expected):
    fight = duel()
    declare(fight, "walk", "run", "walk", dice=dice)

    assert statuses(fight.act("Vex", "mark_risky", number="2")) == expected


def test_an_action_that_the_gm_called_risky_fails_with_no_other_harm():
    fight = duel()
    declare(fight, "run", dice=GOES_WRONG)
    fight.act("Vex", "mark_risky")

    assert perform(fight).result == {"action": "run", "status": "fails"}
    assert fight.conditions("Vex") == []


def test_passing_initiative_costs_a_pause_and_frees_the_rest_under_the_same_dice():
    fight = overtaken("walk", "walk", "walk", "walk", dice=(4, 4, 4, 2))
    fight.answer("change_plan", 50)

    assert statuses(declare(fight, "run", "aim", dice=())) == ["ready", "ready", "ready", "lost"]
    assert readouts(fight) == ["1. Walk (done)", "2. Pause for breath (done)", "3. Run", "4. Aim (lost)"]
    assert perform(fight).result["action"] == "run"


def test_only_the_actions_after_the_pause_are_declared_afresh():
    fight = overtaken("walk", "walk", "walk")
    fight.answer("change_plan", 50)

    with pytest.raises(NotAllowed, match="declare their actions first"):
        perform(fight)
    with pytest.raises(NotAllowed, match="at most 1 action"):
        declare(fight, "run", "run", dice=())


def test_a_risky_action_declared_afresh_answers_to_the_first_roll():
    fight = overtaken("walk", "walk", "walk", dice=GOES_WRONG)
    fight.answer("change_plan", 50)

    assert statuses(declare(fight, "force_door", dice=()))[-1] == "fails"


def test_failing_initiative_loses_the_rest_of_the_turn():
    fight = overtaken("walk", "walk", "force_door", dice=GOES_WRONG)
    fight.answer("change_plan", 51)

    with pytest.raises(NotAllowed, match="no actions left"):
        perform(fight)
    with pytest.raises(NotAllowed, match="already declared"):
        declare(fight, "run")
    fight.next_turn()
    assert fight.waiting() == []


def test_the_offer_lapses_once_the_plan_has_been_played_out():
    fight = overtaken("walk", "walk")
    perform(fight)

    assert fight.answer("change_plan").result == {}
