from dataclasses import replace

import pytest

from rules.errors import Invalid
from rules.gear import Kind, State
from rules.sheet import Talent
from tests.rules.builders import acolyte, item
from tests.rules.dark_heresy.attacks.duel import Duel, blade, gun
from tests.rules.fights import said

FIELD = item("field", Kind.FORCE_FIELD, profile={"field": 35}, equipped=True)


def nimble(*gear, **stats):
    return acolyte(*gear, name="Ork", **{"ag": 40, "dodge": 0} | stats)


def test_a_hit_waits_for_the_target_and_then_for_the_attacker_s_damage():
    fight = Duel(gun(), ork=nimble())
    fight.attack(15)
    assert fight.waiting() == [("Ork", "evade")]

    fight.answer("evade", 41)
    assert fight.waiting() == [("Kael", "roll_damage")]

    fight.answer("roll_damage", 6)
    assert (fight.wounds(), fight.waiting()) == (6, [])


@pytest.mark.parametrize(("roll", "left"), [(41, 3), (40, 2), (39, 1), (29, 0), (1, 0)])
def test_each_degree_cancels_a_hit(roll, left):
    fight = Duel(gun(), ork=nimble())
    fight.attack(15, mode="full_auto")

    assert fight.answer("evade", roll).result == {"hits": left}
    assert fight.waiting() == [("Kael", "roll_damage")] * bool(left)


def test_only_a_melee_attack_can_be_parried():
    fight = Duel(gun(), ork=nimble(blade(name="axe")))
    fight.attack(15)

    with pytest.raises(Invalid, match="how"):
        fight.answer("evade", how="axe")


def test_the_better_of_a_dodge_and_a_parry_is_filled_in_and_the_weapon_is_used():
    fight = Duel(blade(), ork=nimble(blade(name="axe"), ws=45, parry=0))
    fight.attack(15)

    assert fight.answer("evade", 45).result == {"hits": 0}
    assert fight.item("axe").used


def test_a_second_hit_in_the_round_cannot_be_evaded():
    fight = Duel(gun(), ork=nimble())
    fight.attack(15)
    fight.answer("evade", 5)
    fight.next_turn()

    fight.act("Mira", "attack", 15, 1, target="Ork")

    assert ("Ork", "evade") not in fight.waiting()


@pytest.mark.parametrize(
    ("talents", "dice", "how"), [((Talent("Step Aside"),), [5], "dodge"), ((), [], "take")]
)
def test_it_can_with_step_aside_or_if_the_first_was_taken(talents, dice, how):
    fight = Duel(gun(), ork=nimble(talents=talents))
    fight.attack(15)
    fight.answer("evade", *dice, how=how)
    fight.next_turn()

    fight.act("Mira", "attack", 15, target="Ork")

    assert ("Ork", "evade") in fight.waiting()


@pytest.mark.parametrize("condition", ["unaware", "stunned", "helpless"])
def test_some_cannot_evade_at_all(condition):
    fight = Duel(gun(), ork=nimble()).given("Ork", condition)

    fight.attack(15, 6)

    assert (fight.wounds(), fight.waiting()) == (6, [])


def test_lying_down_hinders_evasion_and_cover_helps_it():
    fight = Duel(gun(), ork=nimble()).behind_sandbags().given("Ork", "prone")
    fight.attack(15)

    assert "− 20 prone + 10 light cover = 30" in said(fight.answer("evade", 50))


@pytest.mark.parametrize(("roll", "left"), [(35, 0), (36, 1)])
def test_a_force_field_needs_no_reaction(roll, left):
    fight = Duel(gun(), ork=nimble(FIELD)).spent()
    fight.attack(15)

    assert fight.answer("evade", roll).result == {"hits": left}


def test_a_faulty_field_stops_nothing():
    fight = Duel(gun(), ork=nimble(replace(FIELD, state=State.FAULTY))).spent()

    fight.attack(15, 6)

    assert fight.wounds() == 6
