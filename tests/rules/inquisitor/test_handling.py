import pytest

from rules.combat import turns
from rules.errors import NotAllowed
from rules.gear import Kind
from tests.rules.builders import item
from tests.rules.inquisitor.skirmish import (
    buttons,
    declare,
    duel,
    fail,
    gun,
    perform,
    plasma,
    readouts,
    succeed,
)


def empty_gun(actions=1):
    return gun(charges_left=0, ammunition="las", profile={"reload": actions})


def packs():
    return item("packs", Kind.CONSUMABLE, quantity=2, ammunition="las")


def overheated(turns_hot):
    fight = duel(plasma())
    fail(fight, "shoot", 3, 1, 1, turns_hot)
    return fight


def test_an_empty_gun_can_be_reloaded_and_fired_in_one_plan():
    fight = duel(empty_gun(), packs())
    declare(fight, "reload", "shoot")
    perform(fight)
    perform(fight, 90)

    assert (fight.item("gun").charges_left, fight.item("packs").quantity) == (5, 1)


def test_a_slow_reload_carries_over_from_turn_to_turn():
    fight = duel(empty_gun(actions=3), packs())
    succeed(fight, "reload")
    fight.next_round()
    assert buttons(fight, "declare")["Reload"] == {"actions": [{"name": "reload", "weapon": "gun"}] * 2}

    declare(fight, "reload", "reload")

    assert [perform(fight).result["reloaded"] for _ in range(2)] == [False, True]
    assert (fight.item("gun").charges_left, fight.item("packs").quantity) == (6, 1)


@pytest.mark.parametrize(
    ("weapon", "reason"),
    [
        (empty_gun(), "carries no las ammunition"),
        (gun(), "already full"),
        (gun(charges_left=0, hindrances=["dropped"]), "picked up first"),
    ],
)
def test_a_reload_that_cannot_be_done_says_why(weapon, reason):
    with pytest.raises(NotAllowed, match=reason):
        succeed(duel(weapon), "reload")


def test_a_dropped_weapon_can_be_picked_up_and_fired_in_one_plan():
    fight = duel(gun(hindrances=["dropped"], equipped=False))
    declare(fight, "pick_up", "shoot")
    perform(fight)
    perform(fight, 90)

    assert (fight.item("gun").equipped, fight.item("gun").charges_left) == (True, 5)


@pytest.mark.parametrize("d10", [1, 3])
def test_an_overheated_weapon_cannot_be_picked_up_for_d10_turns(d10):
    fight = overheated(d10)
    assert f"plasma is cool in round {d10 + 2}" in readouts(fight)

    for _ in range(d10):
        fight.next_round()
        assert "Pick up" not in buttons(fight, "declare")
        with pytest.raises(NotAllowed, match="too hot to touch"):
            declare(fight, "pick_up")
    fight.next_round()
    assert "Pick up" in buttons(fight, "declare")
    succeed(fight, "pick_up")
    assert fight.item("plasma").usable


def test_a_hot_weapon_cools_when_the_encounter_ends_but_stays_on_the_ground():
    fight = overheated(10)
    fight.run(turns.end)

    assert fight.item("plasma").hindrances == {"dropped"}
