import pytest

from tests.rules.dark_heresy.cover.field import Field


def metres(fight, *dice, **inputs):
    return fight.act("Vex", "move", *dice, **inputs).result["metres"]


@pytest.mark.parametrize("terrain", ["difficult", "low_obstacle", "stairs_up", "stairs_down"])
@pytest.mark.parametrize(("pace", "halved"), [("half_move", 2), ("full_move", 3), ("run", 9)])
def test_difficult_terrain_halves_a_move_rounding_up(terrain, pace, halved):
    assert metres(Field(ag=30), terrain=terrain, pace=pace) == halved


@pytest.mark.parametrize(("roll", "each_move"), [(30, 3), (31, 2)])
def test_one_acrobatics_test_settles_difficult_terrain_for_the_turn(roll, each_move):
    fight = Field(ag=30, acrobatics=0)

    first = metres(fight, roll, terrain="difficult", rush=True)

    assert (first, metres(fight, terrain="difficult", rush=True)) == (each_move, each_move)


def test_sure_footing_is_gone_by_their_next_turn():
    fight = Field(ag=30, acrobatics=0)
    metres(fight, 1, terrain="difficult", rush=True)

    for _ in range(4):
        fight.next_turn()

    assert metres(fight, terrain="difficult") == 2


@pytest.mark.parametrize("skill", ["athletics", "acrobatics"])
@pytest.mark.parametrize(("roll", "moved"), [(50, 3), (51, 0)])
def test_a_higher_obstacle_needs_athletics_or_acrobatics_at_plus_twenty(skill, roll, moved):
    assert metres(Field(**{skill: 0}), roll, terrain="high_obstacle") == moved


@pytest.mark.parametrize(("roll", "moved"), [(20, 3), (21, 0)])
def test_a_climb_is_athletics_at_the_gms_difficulty(roll, moved):
    assert metres(Field(athletics=0, acrobatics=30), roll, terrain="climb", difficulty=-10) == moved


@pytest.mark.parametrize(
    ("stairs", "roll", "moved", "conditions"),
    [
        ("stairs_up", 30, 3, []),
        ("stairs_up", 31, 0, ["prone"]),
        ("stairs_down", 40, 3, []),
        ("stairs_down", 41, 0, ["prone"]),
    ],
)
def test_rushing_stairs_is_acrobatics_and_ten_easier_going_down(stairs, roll, moved, conditions):
    fight = Field(acrobatics=0)

    assert metres(fight, roll, terrain=stairs, rush=True) == moved
    assert fight.conditions("Vex") == conditions


def test_a_tumble_down_a_long_flight_is_a_fall():
    fight = Field(t=30)

    metres(fight, 99, 8, terrain="stairs_down", rush=True, height=6)

    assert fight["Vex"].taken("wounds") == 5
