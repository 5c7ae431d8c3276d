import pytest

from rules.dark_heresy.core.pairs import ENGAGEMENTS
from rules.effects import EndCondition, Remember
from rules.errors import NotAllowed
from tests.rules.builders import acolyte, worn
from tests.rules.dark_heresy.timing.cast import buttons, shown
from tests.rules.dark_heresy.unarmed.brawl import brawl, held, holds, land, make, melee
from tests.rules.fights import OVERRIDING_GM, heard

PRESSING = {"Hurt them", "Throw them down", "Push or throw", "Let go"}
ESCAPING = {"Break free", "Take control", "Slip out"}


def moves(fight, name):
    return buttons(fight, name).keys() & {"Grapple", *PRESSING, *ESCAPING}


def caught(**details):
    return held(brawl(**details), "Kael", by="Vex")


def test_an_unarmed_hit_can_become_a_grapple_that_the_attacker_controls():
    fight = land(brawl(), 40, 1)
    assert moves(fight, "Kael") == {"Grapple"}
    fight.act("Kael", "grapple")

    assert holds(fight) == {"Kael": "Vex"}
    assert "Grappling Vex" in shown(fight, "Kael", publicly=True)
    assert "Held by Kael" in shown(fight, "Vex", publicly=True)


def test_a_miss_a_sword_or_a_hit_from_an_earlier_turn_starts_no_grapple():
    missed, cut, late = brawl(), land(brawl(melee("sword")), 40, 1, "sword"), land(brawl(), 40, 1)
    missed.act("Kael", "attack", 41, weapon="unarmed", target="Vex")
    late.next_turn()

    for fight in (missed, cut, late):
        assert moves(fight, "Kael") == set()
        with pytest.raises(NotAllowed, match="no unarmed hit"):
            fight.act("Kael", "grapple")


def test_one_hit_starts_one_grapple():
    fight = land(brawl(), 40, 1)
    fight.act("Kael", "grapple")
    fight.act("Kael", "release_hold")

    assert (holds(fight), moves(fight, "Kael")) == ({}, set())


def test_not_even_an_override_grapples_nobody():
    with pytest.raises(NotAllowed, match="nobody to take hold of"):
        brawl().act("Kael", "grapple", runner=OVERRIDING_GM)


def test_each_side_is_offered_its_own_moves_and_no_attack():
    fight = held(brawl())
    assert moves(fight, "Kael") == PRESSING
    assert "attack" not in buttons(fight, "Kael").values()
    fight.next_turn()
    assert moves(fight, "Vex") == ESCAPING
    fight.next_turn()
    assert moves(fight, "Mira") == set()


def test_neither_side_can_make_the_others_moves():
    with pytest.raises(NotAllowed, match="Nobody has hold of Kael"):
        held(brawl()).act("Kael", "break_free", 1)
    with pytest.raises(NotAllowed, match="hold of nobody"):
        caught().act("Kael", "throw_down", 1)


def test_a_failed_roll_takes_the_turn_and_needs_no_answer():
    fight = held(brawl())
    fight.act("Kael", "throw_down", 31)

    assert (fight.prompts, fight.conditions("Vex")) == ([], [])
    with pytest.raises(NotAllowed, match="no Full action left"):
        fight.act("Kael", "throw_down", 1)


@pytest.mark.parametrize(
    ("strength", "roll", "answer", "thrown"),
    [(30, 30, 31, True), (30, 29, 30, True), (30, 30, 30, False), (30, 30, 29, False), (40, 40, 30, True)],
)
def test_a_move_needs_more_degrees_or_as_many_and_a_higher_bonus(strength, roll, answer, thrown):
    fight = held(brawl(s=strength))
    fight.act("Kael", "throw_down", roll)
    fight.answer("resist_grapple", answer)

    assert fight.conditions("Vex") == ["prone"] * thrown
    assert holds(fight) == {"Kael": "Vex"}


@pytest.mark.parametrize(("armour", "health"), [(0, {"wounds": 5, "fatigue": 1}), (5, {"fatigue": 1})])
def test_hurting_them_hits_the_body_and_tires_once_wounded_or_not(armour, health):
    fight = held(brawl(s=50, vex=acolyte(worn("vest", armour, ["body"]))))
    fight.act("Kael", "hurt_them", 10)
    fight.answer("resist_grapple", 99)
    fight.answer("roll_damage", 9)

    assert (fight["Vex"].health, fight.prompts) == (health, [])


def test_a_move_that_is_resisted_tires_nobody():
    fight = held(brawl())
    fight.act("Kael", "hurt_them", 30)
    fight.answer("resist_grapple", 1)

    assert (fight["Vex"].health, fight.prompts) == ({}, [])


def test_someone_who_cannot_act_does_not_resist():
    fight = make(held(brawl()), "Vex", "helpless")
    fight.act("Kael", "throw_down", 30)

    assert (fight.prompts, fight.conditions("Vex")) == ([], ["helpless", "prone"])


@pytest.mark.parametrize(("roll", "metres"), [(30, 2), (29, 3), (19, 4), (1, 4)])
def test_a_push_is_a_metre_and_one_for_each_degree_up_to_a_half_move(roll, metres):
    fight = held(brawl(ag=40))
    fight.act("Kael", "push_them", roll)
    play = fight.answer("resist_grapple", 99)

    assert f"Kael can push Vex up to {metres} m." in heard(play.lines, "party")
    assert holds(fight) == {"Kael": "Vex"}


@pytest.mark.parametrize(
    ("move", "answer", "after"),
    [
        ("break_free", 31, {}),
        ("break_free", 30, {"Vex": "Kael"}),
        ("take_control", 31, {"Kael": "Vex"}),
        ("take_control", 30, {"Vex": "Kael"}),
    ],
)
def test_the_one_held_breaks_free_or_takes_control_by_winning(move, answer, after):
    fight = caught()
    fight.act("Kael", move, 30)
    fight.answer("resist_grapple", answer)

    assert holds(fight) == after


@pytest.mark.parametrize(("roll", "after"), [(45, {}), (46, {"Vex": "Kael"})])
def test_slipping_out_is_plain_acrobatics(roll, after):
    fight = caught(ag=45, acrobatics=0)
    fight.act("Kael", "slip_out", roll)

    assert (holds(fight), fight.prompts) == (after, [])


def test_a_move_lapses_if_the_hold_changes_before_it_is_answered():
    fight = held(brawl())
    fight.act("Kael", "throw_down", 1)
    held(fight, "Kael", by="Vex").answer("resist_grapple")

    assert fight.conditions("Vex") == []


@pytest.mark.parametrize(("target", "needs"), [("Vex", 60), ("Kael", 40)])
def test_outsiders_have_twenty_against_the_one_held_and_nothing_against_the_controller(target, needs):
    for roll, hit in ((needs, True), (needs + 1, False)):
        fight = held(brawl())
        # Parted, so that outnumbering adds nothing.
        fight.do(Remember(None, ENGAGEMENTS, None))
        fight.next_turn()
        fight.next_turn()

        assert fight.act("Mira", "attack", roll, weapon="unarmed", target=target).result["hit"] == hit


def test_a_controller_who_is_put_out_of_action_loses_the_hold_for_good():
    fight = make(caught(), "Vex", "helpless")
    assert holds(fight) == {}
    fight.next_round()
    fight.do(EndCondition("Vex", "helpless"))

    assert holds(fight) == {}


def test_a_hidden_grappler_is_not_spoken_of_on_the_other_row():
    assert shown(caught(hidden=True), "Kael", publicly=True) == ["Held"]
    assert shown(held(brawl(hidden=True)), "Kael", publicly=True) == []
