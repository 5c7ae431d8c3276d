from decimal import Decimal

import pytest

from rules.dark_heresy.load import limits
from rules.gear import Kind
from rules.load import LoadStatus, contents_weight
from tests.rules.builders import DARK_HERESY, acolyte, cargo, item, worn

CARRY = "0.9 2.25 4.5 9 18 27 36 45 56 67 78 90 112 225 337 450 675 900 1350 1800 2250 2250"
BRIEFCASE = item("briefcase", Kind.CONTAINER, 2, capacity=10, traits=["free_contents"])


def carried(*gear):
    return DARK_HERESY.load(acolyte(*gear)).carried


@pytest.mark.parametrize(("bonuses", "kg"), list(enumerate(CARRY.split()))[1:])
def test_carry_follows_the_two_bonuses_and_lift_and_push_are_twice_and_four_times_that(bonuses, kg):
    sheet = acolyte(s=bonuses // 2 * 10 + 9, t=(bonuses - bonuses // 2) * 10)

    assert limits(sheet) == (Decimal(kg), 2 * Decimal(kg), 4 * Decimal(kg))


def test_with_no_bonus_at_all_lift_and_push_have_their_own_figures():
    assert limits(acolyte(s=9, t=9)) == (Decimal("0.9"), Decimal("2.25"), Decimal("4.5"))


def test_unnatural_strength_raises_the_limit():
    assert DARK_HERESY.load(acolyte(s=30, t=30, unnatural_s=2)).limit == 56


def test_the_gm_can_set_the_limit_by_hand():
    assert limits(acolyte(load_limit=Decimal(10))) == (10, 20, 40)


@pytest.mark.parametrize(
    ("kg", "status", "half_move", "run"),
    [
        (36, LoadStatus.OK, 4, 24),
        (36.001, LoadStatus.ENCUMBERED, 3, 18),
        (72, LoadStatus.ENCUMBERED, 3, 18),
        (72.001, LoadStatus.OVERLOADED, 0, 0),
    ],
)
def test_over_carry_slows_them_and_over_lift_stops_them(kg, status, half_move, run):
    sheet = acolyte(cargo(kg), s=30, t=30, ag=40)

    derived = DARK_HERESY.derived(sheet)

    assert DARK_HERESY.load(sheet).status == status
    assert (derived["half_move"], derived["run"], derived["ag_bonus"]) == (half_move, run, 4)


def test_worn_armour_counts_half():
    assert carried(worn("flak", 3, weight=11)) == Decimal("5.5")


def test_armour_that_is_only_carried_counts_in_full():
    assert carried(worn("flak", 3, weight=11, equipped=False)) == 11


def test_power_armour_counts_in_full_even_when_worn():
    assert carried(worn("suit", 9, weight=42, traits=["power_armour"])) == 42


def test_a_weapon_in_hand_counts_in_full():
    assert carried(item("gun", Kind.WEAPON, 4, equipped=True)) == 4


@pytest.mark.parametrize(("inside", "kg"), [([], 2), ([4], 2), ([4, 6], 2), ([4, 6, 1], 3), ([7, 7], 6)])
def test_a_briefcase_counts_its_own_weight_and_the_first_ten_kilos_inside_are_free(inside, kg):
    contents = [cargo(weight, f"file {n}", container="briefcase") for n, weight in enumerate(inside)]

    assert carried(BRIEFCASE, *contents) == kg


def test_a_briefcase_frees_nothing_outside_it():
    assert carried(BRIEFCASE, cargo(1, "file", container="briefcase"), cargo(5)) == 7


def test_a_box_in_a_briefcase_shares_the_one_allowance():
    box = item("box", Kind.CONTAINER, 1, container="briefcase")
    gear = [BRIEFCASE, box, cargo(3, "guns", quantity=2, container="box"), cargo(4, container="briefcase")]

    assert contents_weight(BRIEFCASE, gear) == 11
    assert carried(*gear) == 3


def test_a_rose_box_counts_its_contents():
    assert carried(item("box", Kind.CONTAINER, 1, capacity=6), cargo(4, container="box")) == 5
