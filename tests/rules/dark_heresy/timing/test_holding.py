import pytest

from rules.errors import Invalid, NotAllowed
from tests.rules.builders import DARK_HERESY, acolyte
from tests.rules.dark_heresy.engagement.melee import MISS, RIFLE, SWORD, engaged
from tests.rules.dark_heresy.timing.cast import buttons, shown, skirmish, stun
from tests.rules.fights import Fight, heard


def holding(held="attack", arm=RIFLE, **inputs):
    fight = skirmish(arm, ag=10)
    fight.act("Kael", "hold_action", held=held, trigger="the door opens", **inputs)
    return fight


def shoot(fight, roll=MISS, **inputs):
    return fight.act("Kael", "attack", roll, target="Vex", **inputs)


@pytest.mark.parametrize(
    ("held", "takes", "left"),
    [
        ("attack", "half", "1 Half action left"),
        ("attack", "full", "0 Half actions left"),
        ("charge", "half", "0 Half actions left"),
    ],
)
def test_holding_costs_what_the_action_does(held, takes, left):
    assert left in shown(holding(held, takes=takes), "Kael")


def test_a_held_attack_interrupts_someone_more_agile_and_is_then_gone():
    fight = holding()
    fight.next_turn()
    assert buttons(fight, "Kael")["Held: Attack"] == "attack"
    shoot(fight)

    assert (fight.scene.active, fight.conditions("Kael"), buttons(fight, "Kael")) == ("Vex", [], {})
    with pytest.raises(NotAllowed, match="not Kael’s turn"):
        shoot(fight)


def test_it_can_be_put_off_to_a_later_turn_and_a_melee_attack_then_engages():
    fight = holding(arm=SWORD)
    fight.next_turn()
    fight.next_turn()
    shoot(fight)

    assert engaged(fight) == {"Vex": "adjacent"}


def test_it_is_lost_when_the_holders_next_turn_starts():
    fight = holding()
    fight.next_round()
    assert shown(fight, "Kael") == ["2 Half actions left", "1 Reaction left"]

    fight.next_turn()
    with pytest.raises(NotAllowed, match="not Kael’s turn"):
        shoot(fight)


def test_only_the_named_action_can_be_taken():
    fight = holding("move")
    fight.next_turn()
    with pytest.raises(NotAllowed, match="not Kael’s turn"):
        shoot(fight)

    assert fight.act("Kael", "move").result["metres"] == 1


def test_a_held_half_action_does_not_pay_for_a_full_one():
    half, full = holding(), holding(takes="full")
    half.next_turn()
    full.next_turn()

    with pytest.raises(NotAllowed, match="held only a Half action"):
        shoot(half, mode="called_shot")
    assert shoot(full, 10, mode="called_shot").result["hit"]


def test_a_held_attack_is_the_turns_one_attack():
    fight = skirmish(RIFLE)
    shoot(fight)
    with pytest.raises(NotAllowed, match="their one Attack"):
        fight.act("Kael", "hold_action", held="attack")

    fight = holding()
    shoot(fight)
    assert fight.conditions("Kael") == []
    with pytest.raises(NotAllowed, match="their one Attack"):
        shoot(fight)


def test_a_move_made_with_the_other_half_leaves_the_held_one_waiting():
    fight = holding("move")
    fight.act("Kael", "move")

    assert "Holding Move or run (Half action): the door opens" in shown(fight, "Kael")


def test_the_target_can_spend_their_reaction_on_their_own_turn_to_evade_it():
    fight = holding()
    fight.next_turn()
    shoot(fight, 40)

    assert fight.answer("evade", 10, how="dodge").result == {"hits": 0}
    assert "0 Reactions left" in shown(fight, "Vex")


def test_the_stunned_cannot_take_what_they_held():
    fight = holding()
    fight.next_turn()
    stun(fight, "Kael", 1)

    with pytest.raises(NotAllowed, match="stunned"):
        shoot(fight)


@pytest.mark.parametrize("held", ["overwatch", "hold_action", "evade"])
def test_overwatch_and_the_like_cannot_be_held(held):
    with pytest.raises(Invalid):
        holding(held)


def test_one_action_is_held_at_a_time_and_only_in_a_fight():
    with pytest.raises(NotAllowed, match="already holding"):
        holding().act("Kael", "hold_action", held="move")
    with pytest.raises(NotAllowed, match="No fight"):
        Fight(DARK_HERESY, acolyte()).act("Vex", "hold_action")


def test_the_other_side_sees_only_that_they_wait():
    fight = skirmish(RIFLE)
    play = fight.act("Kael", "hold_action", held="attack", trigger="the door opens")

    assert heard(play.summaries, "enemies") + heard(play.lines, "enemies") == ["Kael waits."]
    assert shown(fight, "Kael", publicly=True) == []
