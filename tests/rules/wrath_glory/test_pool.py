import icepool
import pytest

from rules.dice import DiceNeeded
from rules.modifiers import Term
from rules.wrath_glory.pool import PoolTest, chance_of_icons, icons_on, stat_test
from tests.rules.builders import hero, rolled, talent

ICON_DIE = icepool.Die([0, 0, 0, 1, 1, 2])


def test_four_and_five_are_one_icon_and_six_is_two():
    assert [icons_on([face]) for face in range(1, 7)] == [0, 0, 0, 1, 1, 2]


@pytest.mark.parametrize(("faces", "success"), [((4, 5, 3), False), ((4, 6, 3), True), ((1, 6, 4), True)])
def test_a_test_passes_when_its_icons_reach_the_dn(faces, success):
    assert PoolTest("Tech", 3, 3).roll(rolled(*faces), "Test").success == success


def test_the_first_die_typed_is_the_wrath_die():
    roll = PoolTest("Tech", 3, 3).roll(rolled(2, 6, 1), "Test")

    assert (roll.throw.wrath, roll.throw.icons, roll.fumbled) == (2, 2, False)


def test_a_pool_is_attribute_plus_skill_plus_bonus_dice():
    sheet = hero(intellect=3, tech=2, talents=(talent("tech", 1), talent("tests", 1), talent("intellect", 1)))

    with pytest.raises(DiceNeeded, match="Roll 10d6: Test, Wrath die first"):
        stat_test(sheet, "tech", 3, [Term("help", 2)]).roll(rolled(), "Test")


def test_an_attribute_can_be_tested_alone():
    assert stat_test(hero(strength=4, athletics=3, talents=(talent("strength", 1),)), "strength", 3).size == 5


def test_the_wrath_die_is_rolled_however_small_the_pool():
    assert stat_test(hero(intellect=1), "tech", 3, [Term("dark", -4)]).size == 1


@pytest.mark.parametrize(("health", "dn"), [({"shock": 2}, 3), ({"wounds": 1}, 4), ({"wounds": 3}, 4)])
def test_any_wounds_add_one_to_the_dn(health, dn):
    assert stat_test(hero(health=health), "tech", 3).dn == dn


def test_the_working_shows_the_pool_and_the_dn():
    test = PoolTest("Tech", 5, 3, (Term("Reliable", 1),), (Term("unskilled", 2),))

    assert test.working == "Tech 5 + 1 Reliable = 6 dice against DN 3 + 2 unskilled = 5"


@pytest.mark.parametrize("dice", [1, 2, 5, 12, 30, 100])
def test_the_chance_of_each_number_of_icons_agrees_with_icepool(dice):
    icons = dice @ ICON_DIE

    for dn in range(2 * dice + 2):
        assert chance_of_icons(dice, dn) == icons.probability(">=", dn)


@pytest.mark.parametrize("dice", [1, 3, 8])
@pytest.mark.parametrize("dn", [1, 3, 6])
def test_the_chance_of_failing_with_a_wrath_1_agrees_with_icepool(dice, dn):
    fumbles = icepool.map(lambda wrath, others: wrath == 1 and others < dn, icepool.d6, (dice - 1) @ ICON_DIE)

    assert PoolTest("Tech", dice, dn).fumble_chance == fumbles.probability(True)
