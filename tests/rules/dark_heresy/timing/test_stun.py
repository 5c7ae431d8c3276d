import pytest

from rules.combat import turns
from rules.errors import NotAllowed
from tests.rules.dark_heresy.timing.cast import shown, skirmish, stun


def turns_lost(fight, name, rounds=8):
    """Of those that start from now on."""
    lost = 0
    for _ in range(rounds * len(fight.scene.order)):
        fight.next_turn()
        if fight.scene.active == name:
            try:
                fight.act(name, "other_action")
            except NotAllowed:
                lost += 1
    return lost


@pytest.mark.parametrize("length", [1, 2, 5])
@pytest.mark.parametrize("turns_passed", [0, 1, 2], ids=["before their turn", "during it", "after it"])
def test_a_stun_loses_exactly_its_number_of_turns(length, turns_passed):
    fight = skirmish()
    for _ in range(turns_passed):
        fight.next_turn()
    stun(fight, "Vex", length)

    assert turns_lost(fight, "Vex") == length


@pytest.mark.parametrize(("further", "lost"), [(1, 3), (3, 4), (4, 4)])
def test_further_stun_on_a_stun_of_two_adds_half_rounded_up(further, lost):
    fight = skirmish()
    stun(fight, "Vex", 2)
    stun(fight, "Vex", further)

    assert turns_lost(fight, "Vex") == lost


def test_a_lost_turn_shows_no_actions_and_the_stun_ends_with_it():
    fight = skirmish()
    stun(fight, "Vex", 1)
    fight.next_turn()

    assert shown(fight, "Vex") == ["Turn lost"]
    fight.next_turn()
    assert fight.conditions("Vex") == []


def test_handing_a_lost_turn_over_neither_escapes_it_nor_counts_it_twice():
    fight = skirmish()
    stun(fight, "Kael", 2)
    fight.next_round()
    fight.run(lambda play: turns.hand_over(play, fight["Vex"]))

    assert turns_lost(fight, "Kael") == 2
