import pytest

from rules.errors import NotAllowed
from tests.rules.builders import WRATH_GLORY, hero
from tests.rules.wrath_glory.skirmish import MISS, attack, gun, knife, skirmish, suffering


def test_a_turn_is_a_move_a_combat_action_and_a_simple_action():
    fight = skirmish(hero(gun()))
    turn = [
        lambda: fight.act("Vex", "move"),
        lambda: attack(fight, *MISS),
        lambda: fight.act("Vex", "other_action"),
    ]

    for part in turn:
        part()
    for part in turn:
        with pytest.raises(NotAllowed, match="left this turn"):
            part()
    fight.next_turn()
    fight.next_turn()
    assert [bool(part().summaries) for part in turn] == [True] * 3


def test_a_charge_is_the_whole_turn():
    charged, moved = skirmish(hero(knife())), skirmish(hero(knife()))
    attack(charged, 2, 2, 2, manner="charge")
    moved.act("Vex", "move")

    for action in ("move", "other_action"):
        with pytest.raises(NotAllowed, match="left this turn"):
            charged.act("Vex", action)
    with pytest.raises(NotAllowed, match="takes the whole turn"):
        attack(moved, manner="charge")


def test_aiming_takes_the_move():
    fight = skirmish(hero(gun()))

    attack(fight, 2, 2, 2, aim=True)

    assert [each.text for each in WRATH_GLORY.fighting.readouts(fight.scene, fight["Vex"])][:3] == [
        "Move used",
        "Combat Action used",
        "Simple Action",
    ]


@pytest.mark.parametrize(("action", "inputs"), [("move", {}), ("attack", {"manner": "charge"})])
def test_the_restrained_cannot_move(action, inputs):
    fight = skirmish(hero(knife(), conditions=suffering("restrained")))

    with pytest.raises(NotAllowed, match="Vex is restrained, and cannot move"):
        fight.act("Vex", action, **inputs)
