import pytest

from rules.dark_heresy.costs import halves_left, reactions_left
from rules.errors import NotAllowed
from tests.rules.dark_heresy.cover.field import Field


@pytest.mark.parametrize(("size", "target"), [(3, 60), (4, 60), (5, 50), (8, 20)])
def test_a_jink_is_ten_harder_for_each_size_above_average(size, target):
    def jinks(roll):
        fight = Field(ag=60, operate=0)
        fight.vehicle("Vex", aircraft=True, size=size)
        return fight.act("Vex", "jink", roll).result["success"]

    assert (jinks(target), jinks(target + 1)) == (True, False)


def test_a_jink_is_a_reaction_that_avoids_a_hit_for_each_degree():
    fight = Field(ag=60, operate=0)
    fight.vehicle("Vex", aircraft=True, size=5)
    fight.next_turn()

    assert fight.act("Vex", "jink", 35).result["avoided"] == 3
    assert reactions_left(fight.scene, fight["Vex"]) == 0


def test_a_lorry_cannot_jink():
    fight = Field()
    fight.vehicle("Vex")

    with pytest.raises(NotAllowed, match="not in an aircraft"):
        fight.act("Vex", "jink")


def test_boarding_is_a_half_move_and_moving_gets_them_out():
    fight = Field()
    truck = fight.vehicle()

    fight.act("Vex", "board_vehicle")
    assert (fight.shelter("Vex").piece.id, halves_left(fight.scene, fight["Vex"])) == (truck, 1)

    fight.act("Vex", "move")
    assert fight.shelter("Vex") is None
