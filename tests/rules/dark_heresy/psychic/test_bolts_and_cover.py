import pytest

from tests.rules.dark_heresy.psychic.coven import battle, cast
from tests.rules.previews import preview

# Reversed, 24 is 42: the body. Bolt at psy rating 3 does 1d10 + 6 with penetration 3, and Toughness stops 3.
TO_THE_BODY, DAMAGE = 24, 9 + 6


def bolted(fight, **angle):
    cast(fight, "Bolt", TO_THE_BODY, target="Vex", **angle)
    fight.answer("evade", how="take")
    fight.answer("roll_damage", 9)
    return fight["Vex"].taken("wounds")


def behind_sandbags():
    fight = battle()
    fight.act("Nim", "add_cover", behind=["Vex"], material="sandbags")
    return fight


@pytest.mark.parametrize(("angle", "stopped"), [({}, 8 - 3), ({"flanking": True}, 0)])
def test_a_bolt_can_go_round_the_side_of_cover(angle, stopped):
    assert bolted(behind_sandbags(), **angle) == DAMAGE - stopped - 3


@pytest.mark.parametrize(("facing", "armour"), [("side", 12), ("rear", 6)])
def test_a_bolt_meets_the_side_of_the_vehicle_that_is_named(facing, armour):
    fight = battle()
    fight.act("Nim", "add_vehicle", name="Truck", front=20, side=12, rear=6, aboard=["Vex"])

    assert bolted(fight, facing=facing) == DAMAGE - (armour - 3) - 3


@pytest.mark.parametrize(
    ("power", "target", "asked"), [("Bolt", "Vex", True), ("Bolt", "Kael", False), ("Hex", "Vex", False)]
)
def test_cover_is_asked_about_only_when_it_is_in_the_way_of_a_harmful_power(power, target, asked):
    fight = behind_sandbags()
    play, _ = preview(fight, "Nim", "cast", power=power, target=target)

    questions = [each.key for each in fight.scene.system.fighting.actions["cast"].asked(play)]

    assert ("flanking" in questions) == asked
