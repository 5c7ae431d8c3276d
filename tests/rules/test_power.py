import pytest

from rules.inquisitor import Inquisitor
from rules.power import change_after_game, improvised_power, power_after


def left_after_game(left, *, in_play=True, used=True, facilities=False, **settings):
    change = change_after_game(
        Inquisitor(settings).settings, in_play=in_play, used=used, facilities=facilities
    )
    return power_after(change, left, lasts=4)


@pytest.mark.parametrize(("before", "after"), [(4, 3), (1, 0), (0, 0)])
def test_a_game_of_use_costs_one_point_down_to_none(before, after):
    assert left_after_game(before) == after


def test_an_unused_item_keeps_its_power():
    assert left_after_game(3, used=False) == 3


@pytest.mark.parametrize("used", [True, False])
def test_a_campaign_can_drain_one_point_after_every_game(used):
    assert left_after_game(3, used=used, power_drain="every_game") == 2


def test_whoever_sat_the_game_out_spends_no_power():
    assert left_after_game(3, in_play=False, used=False, power_drain="every_game") == 3


@pytest.mark.parametrize("in_play", [True, False])
@pytest.mark.parametrize("before", [0, 4])
def test_facilities_restore_the_full_count(before, in_play):
    assert left_after_game(before, in_play=in_play, used=in_play, facilities=True) == 4


@pytest.mark.parametrize(("lasts", "left"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_an_improvised_supply_brings_the_counter_up_to_half_rounded_up(lasts, left):
    assert improvised_power(0, lasts) == left


@pytest.mark.parametrize(("before", "after"), [(2, 3), (3, 3), (5, 5)])
def test_an_improvised_supply_neither_stacks_nor_lowers_the_counter(before, after):
    assert improvised_power(before, 6) == after
