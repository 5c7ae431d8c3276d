import pytest

from rules.errors import NotAllowed
from tests.rules.builders import acolyte
from tests.rules.dark_heresy.attacks.duel import Duel, blade, gun
from tests.rules.fights import on_side

# Kael's standard attack, with nothing else to add.
PLAIN = 50


@pytest.mark.parametrize(
    ("metres", "modifier"),
    [(2, 30), (3, 10), (50, 10), (51, 0), (200, 0), (201, -10), (300, -10), (301, -30)],
)
def test_range_bands_end_at_half_twice_and_three_times_the_range(metres, modifier):
    assert Duel(gun()).to_hit(metres=metres) == PLAIN + modifier


def test_half_an_odd_range_rounds_up():
    assert Duel(gun(range=15)).to_hit(metres=8) == PLAIN + 10


@pytest.mark.parametrize(("size", "modifier"), [(1, -30), (4, 0), (5, 10), (8, 40)])
def test_size_is_ten_for_each_step_from_average(size, modifier):
    assert Duel(gun(), ork=acolyte(name="Ork", size=size)).to_hit() == PLAIN + modifier


@pytest.mark.parametrize(
    ("condition", "in_melee", "at_range"),
    [
        ("prone", 10, -10),
        ("stunned", 20, 20),
        ("unaware", 30, 30),
        ("running", 20, -20),
        ("in defensive stance", -20, 0),
    ],
)
def test_the_target_s_state_is_filled_in(condition, in_melee, at_range):
    assert Duel(blade()).given("Ork", condition).to_hit() == PLAIN + in_melee
    assert Duel(gun()).given("Ork", condition).to_hit() == PLAIN + at_range


@pytest.mark.parametrize(("condition", "in_melee", "at_range"), [("prone", -10, 0), ("pinned", 0, -20)])
def test_the_attacker_s_state_is_filled_in(condition, in_melee, at_range):
    assert Duel(blade()).given("Kael", condition).to_hit() == PLAIN + in_melee
    assert Duel(gun()).given("Kael", condition).to_hit() == PLAIN + at_range


def test_lying_down_is_no_help_at_point_blank():
    assert Duel(gun()).given("Ork", "prone").to_hit(range="point_blank") == PLAIN + 30


def test_modifiers_stop_at_60():
    assert Duel(gun()).given("Ork", "unaware").to_hit(range="point_blank") == 40 + 60


def test_shooting_into_melee_is_at_minus_20():
    assert Duel(gun()).engaged("Mira", "Ork").to_hit() == PLAIN - 20


@pytest.mark.parametrize(("condition", "bonus"), [("stunned", 20), ("on fire", 0), ("unaware", 30)])
def test_that_is_lifted_for_a_hampered_target_and_for_no_other(condition, bonus):
    fight = Duel(gun()).engaged("Mira", "Ork").engaged("Mira", "Grot").given("Ork", condition)

    assert (fight.to_hit(), fight.to_hit(target="Grot")) == (PLAIN + bonus, PLAIN - 20)


def test_the_gm_can_lift_it_for_any_other_reason():
    assert Duel(gun()).engaged("Mira", "Ork").to_hit(without=["into melee"]) == PLAIN


def test_two_on_one_is_plus_10_until_the_numbers_are_even():
    fight = Duel(blade()).engaged("Mira", "Ork")
    assert fight.to_hit() == PLAIN + 10

    assert fight.engaged("Grot", "Mira").to_hit() == PLAIN


def test_three_on_one_is_plus_20():
    fight = Duel(blade())
    fight.scene.sheets["Grot"] = on_side("party", fight["Grot"])

    assert fight.engaged("Mira", "Ork").engaged("Grot", "Ork").to_hit() == PLAIN + 20


def test_half_an_aim_adds_10_to_one_attack():
    fight = Duel(gun())
    fight.act("Kael", "aim")
    assert fight.to_hit() == PLAIN + 10

    fight.attack(80)
    fight.next_round()
    assert fight.to_hit() == PLAIN


def test_a_full_aim_adds_20_on_the_next_turn_and_no_later():
    fight = Duel(gun())
    fight.act("Kael", "aim", takes="full")

    fight.next_round()
    assert fight.to_hit() == PLAIN + 20
    fight.next_round()
    assert fight.to_hit() == PLAIN


def test_a_turn_holds_one_aim():
    fight = Duel(gun())
    fight.act("Kael", "aim")

    with pytest.raises(NotAllowed, match="one Concentration action"):
        fight.act("Kael", "aim")
