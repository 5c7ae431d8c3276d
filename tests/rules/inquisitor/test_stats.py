from decimal import Decimal

import pytest

from rules.load import LoadStatus
from tests.rules.builders import INQUISITOR, agent, cargo, talent, worn


def speed(sheet):
    return INQUISITOR.derived(sheet)["speed"]


def test_there_are_nine_stats_and_they_can_pass_100():
    sheet = agent(s=240)

    assert list(sheet.stats) == ["ws", "bs", "s", "t", "i", "wp", "sg", "nv", "ld"]
    assert INQUISITOR.value(sheet, "s") == 240


@pytest.mark.parametrize(
    ("initiative", "expected"), [(0, 1), (9, 1), (10, 2), (36, 3), (49, 3), (50, 4), (70, 5)]
)
def test_speed_is_a_twentieth_of_initiative_plus_one_with_halves_up(initiative, expected):
    assert speed(agent(i=initiative)) == expected


@pytest.mark.parametrize(("penalty", "expected"), [(-1, 4), (-9, 1)])
def test_injuries_cost_speed_down_to_one(penalty, expected):
    assert speed(agent(i=70, talents=(talent("speed", penalty),))) == expected


@pytest.mark.parametrize(("toughness", "values"), [(50, (5, 10, 25)), (62, (6, 12, 31)), (65, (7, 13, 33))])
def test_injury_values_are_a_tenth_a_fifth_and_half_of_toughness(toughness, values):
    derived = INQUISITOR.derived(agent(t=toughness))

    assert (derived["base_injury"], derived["system_shock"], derived["consciousness"]) == values


@pytest.mark.parametrize(("injury", "out"), [(25, False), (26, True)])
def test_an_injury_total_past_consciousness_puts_them_out_of_action(injury, out):
    assert INQUISITOR.collapses(agent(t=50, health={"injury": injury})) == {"out of action": out}


def test_each_of_the_eight_locations_has_five_levels_of_injury():
    assert [INQUISITOR.limit(agent(), location) for location in INQUISITOR.locations] == [5] * 8
    assert INQUISITOR.track("head").levels == ("light", "heavy", "serious", "acute", "crippled")


@pytest.mark.parametrize(("lost", "left"), [(14, 56), (90, 0)])
def test_lost_willpower_comes_off_willpower_alone_down_to_nothing(lost, left):
    psyker = agent(wp=70, nv=70, health={"lost_willpower": lost})

    assert (INQUISITOR.value(psyker, "wp"), INQUISITOR.value(psyker, "nv")) == (left, 70)


@pytest.mark.parametrize(
    ("points", "status", "expected"),
    [
        (110, LoadStatus.OK, 5),
        (110.5, LoadStatus.ENCUMBERED, 4),
        (135, LoadStatus.ENCUMBERED, 4),
        (136, LoadStatus.ENCUMBERED, 3),
        (900, LoadStatus.ENCUMBERED, 1),
    ],
)
def test_each_25_points_or_part_over_strength_plus_50_costs_a_speed(points, status, expected):
    sheet = agent(cargo(points), s=60, i=70)

    load = INQUISITOR.load(sheet)

    assert (load.limit, load.status, speed(sheet)) == (110, status, expected)


def test_a_bonus_to_strength_raises_the_limit():
    assert INQUISITOR.load(agent(s=60, talents=(talent("s", 25),))).limit == 135


@pytest.mark.parametrize(("limit", "expected"), [(0, 3), (30, 5)])
def test_the_gm_can_set_the_limit_by_hand(limit, expected):
    assert speed(agent(cargo(30), i=70, load_limit=Decimal(limit))) == expected


def test_worn_armour_counts_in_full():
    assert INQUISITOR.load(agent(worn("flak", 3, weight=22))).carried == 22
