import pytest

from rules.conditions import Condition
from rules.dark_heresy.costs import Cost, Subtype, pay, reactions_left
from rules.effects import AddCondition
from rules.errors import NotAllowed
from rules.sheet import Talent
from tests.rules.builders import DARK_HERESY, acolyte
from tests.rules.dark_heresy.timing.cast import shown, skirmish
from tests.rules.fights import Fight, foe


def spend(fight, cost, *subtypes):
    fight.run(lambda play: pay(play, cost, *subtypes), "Kael")


def reactions(fight):
    return reactions_left(fight.scene, fight["Kael"])


def test_initiative_is_a_d10_plus_agility_bonus_and_a_tie_goes_to_the_more_agile():
    fight = Fight(DARK_HERESY, acolyte(name="Kael", ag=31), foe(acolyte(ag=42))).start(7, 6)

    assert fight.scene.initiative == {"Kael": 10, "Vex": 10}
    assert fight.scene.order == ("Vex", "Kael")


def test_a_tie_in_agility_too_is_rolled_off():
    fight = Fight(DARK_HERESY, acolyte(name="Kael"), foe(acolyte())).start(5, 5, 2, 9)

    assert fight.scene.order == ("Vex", "Kael")


def test_a_tied_roll_off_is_rolled_again():
    fight = Fight(DARK_HERESY, acolyte(name="Kael"), foe(acolyte())).start(5, 5, 4, 4, 1, 2)

    assert fight.scene.order == ("Vex", "Kael")


def test_unnatural_agility_adds_to_initiative_and_the_order_stands_in_later_rounds():
    fight = Fight(DARK_HERESY, foe(acolyte(ag=49)), acolyte(name="Kael", unnatural_ag=2)).start(5, 5)
    fight.next_round()

    assert fight.scene.initiative == {"Kael": 10, "Vex": 9}
    assert (fight.scene.round, fight.scene.active) == (2, "Kael")


@pytest.mark.parametrize("spent", [["half", "half"], ["full"]])
def test_a_turn_is_one_full_action_or_two_halves(spent):
    fight = skirmish()
    for length in spent:
        fight.act("Kael", "other_action", takes=length)

    assert "0 Half actions left" in shown(fight, "Kael")
    with pytest.raises(NotAllowed, match="no Half action left"):
        fight.act("Kael", "other_action")
    fight.next_round()
    assert "2 Half actions left" in shown(fight, "Kael")


def test_a_half_action_leaves_no_room_for_a_full_one():
    fight = skirmish()
    play = fight.act("Kael", "other_action", description="pulls the lever")

    assert play.summaries[0].text == "Kael spends a Half action: pulls the lever"
    with pytest.raises(NotAllowed, match="no Full action left"):
        fight.act("Kael", "other_action", takes="full")


def test_the_pinned_have_one_half_action():
    fight = skirmish()
    fight.do(AddCondition("Kael", Condition("pinned")))

    assert "1 Half action left" in shown(fight, "Kael")


@pytest.mark.parametrize("subtype", Subtype)
def test_a_turn_holds_one_action_of_each_subtype(subtype):
    fight = skirmish()
    spend(fight, Cost.HALF, subtype)

    with pytest.raises(NotAllowed, match=f"their one {subtype} action"):
        spend(fight, Cost.HALF, subtype)


def test_the_one_reaction_can_be_spent_on_ones_own_turn_and_is_back_next_round():
    fight = skirmish()
    spend(fight, Cost.REACTION)
    fight.next_turn()

    assert shown(fight, "Kael", publicly=True) == ["1 Reaction spent"]
    with pytest.raises(NotAllowed, match="no Reaction left"):
        spend(fight, Cost.REACTION)
    fight.next_turn()
    fight.next_turn()
    assert reactions(fight) == 1


def test_step_aside_and_a_defensive_stance_each_add_a_reaction():
    fight = skirmish(talents=(Talent("Step Aside"),))
    assert reactions(fight) == 2

    fight.act("Kael", "defensive_stance")
    assert reactions(fight) == 3


def test_a_stance_that_spans_two_rounds_gives_one_reaction_in_all():
    fight = Fight(DARK_HERESY, foe(acolyte()), acolyte(name="Kael")).start_as_listed()
    fight.next_turn()
    fight.act("Kael", "defensive_stance")
    spend(fight, Cost.REACTION)
    fight.next_turn()

    assert (fight.conditions("Kael"), reactions(fight)) == (["in defensive stance"], 1)
    fight.next_turn()
    assert (fight.conditions("Kael"), reactions(fight)) == ([], 1)
