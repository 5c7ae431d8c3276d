import pytest

from rules.conditions import Condition
from rules.effects import AddCondition
from rules.errors import Invalid, NotAllowed
from rules.gear import Kind, State
from tests.rules.builders import INQUISITOR, agent, cargo, item
from tests.rules.fights import OVERRIDING_GM, Fight, heard
from tests.rules.inquisitor.skirmish import (
    GOES_WRONG,
    SAFE,
    buttons,
    declare,
    duel,
    grenade,
    gun,
    perform,
    plasma,
    readouts,
    statuses,
    sword,
)


@pytest.mark.parametrize(
    ("dice", "ready"),
    [((4, 5, 6, 4), 4), ((4, 3, 6, 2), 2), ((3, 3, 3, 4), 1), ((3, 3, 2, 1), 1)],
)
def test_each_four_or_more_earns_an_action_and_there_is_always_one(dice, ready):
    play = declare(duel(), "walk", "walk", "walk", "walk", dice=dice)

    assert statuses(play) == ["ready"] * ready + ["lost"] * (4 - ready)


@pytest.mark.parametrize(("initiative", "speed"), [(36, 3), (70, 5), (0, 1)])
def test_speed_dice_are_rolled_however_few_actions_are_declared(initiative, speed):
    assert declare(duel(i=initiative), "walk", dice=[4] * speed).result["earned"] == speed


def test_a_heavy_load_takes_away_action_dice():
    assert declare(duel(cargo(101)), "walk", dice=(4, 4, 4)).result["earned"] == 3


def test_no_more_actions_than_speed_can_be_declared():
    with pytest.raises(NotAllowed, match="at most 4 actions"):
        declare(duel(), *["walk"] * 5)

    assert statuses(declare(duel(), *["walk"] * 5, runner=OVERRIDING_GM))[-1] == "lost"


@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ((1, 4, 4, 5), ["ready", "fails", "lost"]),
        ((1, 6, 4, 5), ["ready", "ready", "ready"]),
        ((1, 1, 6, 5), ["ready", "fails", "lost"]),
        ((2, 4, 4, 5), ["ready", "ready", "ready"]),
        ((1, 1, 1, 4), ["ready", "lost", "lost"]),
    ],
)
def test_an_earned_risky_action_fails_on_strictly_more_ones_than_sixes(dice, expected):
    assert statuses(declare(duel(), "walk", "force_door", "walk", dice=dice)) == expected


def test_only_the_first_risky_action_fails():
    assert statuses(declare(duel(), "force_door", "jump_gap", dice=GOES_WRONG)) == ["fails", "lost"]


def test_the_one_action_that_is_always_earned_can_fail():
    assert statuses(declare(duel(), "force_door", dice=(1, 2, 2, 3))) == ["fails"]


def test_ones_do_no_harm_to_a_plan_with_nothing_risky():
    play = declare(duel(gun()), "sprint", "shoot", "climb_low", dice=GOES_WRONG)

    assert statuses(play) == ["ready"] * 3


def test_the_weapon_decides_whether_a_shot_is_risky():
    play = declare(duel(gun(), plasma()), ("shoot", "gun"), ("shoot", "plasma"), dice=GOES_WRONG)

    assert statuses(play) == ["ready", "fails"]


def test_leaving_the_weapon_unnamed_does_not_avoid_its_risk():
    assert statuses(declare(duel(gun(equipped=False), plasma()), "shoot", dice=GOES_WRONG)) == ["fails"]


def test_shooting_a_grenade_is_throwing_it():
    [step] = declare(duel(grenade()), ("shoot", "grenade"), dice=GOES_WRONG).result["actions"]

    assert (step["name"], step["status"]) == ("throw_grenade", "fails")


def test_any_action_can_be_declared_as_risky():
    play = duel().act("Vex", "declare", *GOES_WRONG, actions=[{"name": "walk", "risky": True}])

    assert statuses(play) == ["fails"]


@pytest.mark.parametrize(("state", "status"), [(State.WORKING, "ready"), (State.FAULTY, "fails")])
def test_a_usable_rope_takes_the_risk_out_of_a_high_climb(state, status):
    rope = item("rope", Kind.TOOL, traits=["climbing_aid"], state=state)

    assert statuses(declare(duel(rope), "climb", dice=GOES_WRONG)) == [status]


def test_actions_are_declared_once_a_turn():
    fight = duel()
    declare(fight, "walk")
    perform(fight)

    with pytest.raises(NotAllowed, match="already declared"):
        declare(fight, "walk")
    fight.next_round()
    assert statuses(declare(fight, "walk")) == ["ready"]


def test_with_no_encounter_on_a_new_plan_replaces_the_last():
    fight = Fight(INQUISITOR, agent())
    declare(fight, "walk")
    declare(fight, "run")

    assert perform(fight).result == {"action": "run", "status": "ready", "yards": 6}
    assert readouts(fight) == []


def test_declaring_out_of_turn_or_while_stunned_gets_a_plain_reason():
    fight = duel()
    with pytest.raises(NotAllowed, match="It is not Brute’s turn"):
        fight.act("Brute", "declare", *SAFE, actions=[{"name": "walk"}])

    fight.do(AddCondition("Vex", Condition("stunned")))
    with pytest.raises(NotAllowed, match="Vex is stunned"):
        declare(fight, "walk")


@pytest.mark.parametrize(
    ("details", "reason"),
    [
        ({"state": State.FAULTY}, "gun is faulty"),
        ({"power_lasts": 3, "power_left": 0}, "gun is out of power"),
        ({"hindrances": ["dropped"]}, "gun is dropped"),
        ({"charges_left": 0}, "gun has none left"),
    ],
)
def test_a_shot_that_could_not_be_fired_is_refused_before_any_dice(details, reason):
    with pytest.raises(NotAllowed, match=reason):
        declare(duel(gun(**details)), ("shoot", "gun"), dice=())


@pytest.mark.parametrize(
    "actions", [[], [{"name": "fly"}], [{}], [{"name": "shoot", "weapon": "sword"}], "walk"]
)
def test_a_plan_that_makes_no_sense_is_refused(actions):
    with pytest.raises(Invalid, match="actions"):
        duel(sword()).act("Vex", "declare", *SAFE, actions=actions)


def test_the_tracker_shows_each_actions_fate_in_words():
    fight = duel(plasma())
    assert readouts(fight) == ["Speed 4"]

    declare(fight, "walk", "aim", "shoot", "run", dice=GOES_WRONG)
    perform(fight)

    assert readouts(fight) == ["1. Walk (done)", "2. Aim", "3. Shoot: plasma (fails)", "4. Run (lost)"]


def test_a_weapon_in_hand_gets_a_button_that_fills_the_plan_as_far_as_its_ammunition_goes():
    offered = buttons(duel(gun(charges_left=2), sword(), plasma(equipped=False)), "declare")

    assert offered == {
        "Declare actions": {},
        "Shoot: gun": {"actions": [{"name": "shoot", "weapon": "gun"}] * 2},
        "Strike: sword": {"actions": [{"name": "strike", "weapon": "sword"}] * 4},
    }


def test_a_rival_learns_nothing_of_the_plan_or_the_dice():
    fight = duel(plasma())
    play = declare(fight, "shoot", dice=GOES_WRONG)

    assert heard(play.summaries + play.lines, "enemies") == ["Vex declares their actions."]
    assert not any(each.public for each in INQUISITOR.fighting.readouts(fight.scene, fight["Vex"]))
