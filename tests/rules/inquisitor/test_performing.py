import pytest

from rules.errors import NotAllowed
from rules.gear import Kind
from rules.inquisitor.tables import DEEDS
from tests.rules.builders import item
from tests.rules.fights import OVERRIDING_GM
from tests.rules.inquisitor.skirmish import (
    GOES_WRONG,
    buttons,
    declare,
    duel,
    fail,
    perform,
    readouts,
    succeed,
)


def test_actions_are_performed_in_their_declared_order_and_lost_ones_never():
    fight = duel()
    declare(fight, "run", "aim", "walk", dice=(4, 4, 2, 2))

    assert [perform(fight).result["action"] for _ in range(2)] == ["run", "aim"]
    with pytest.raises(NotAllowed, match="no actions left"):
        perform(fight)


def test_nothing_can_be_performed_before_it_is_declared():
    with pytest.raises(NotAllowed, match="declare their actions first"):
        perform(duel())


@pytest.mark.parametrize(
    ("pace", "yards"), [("crawl", 2), ("sneak", 2), ("walk", 4), ("evade", 5), ("run", 6), ("sprint", 10)]
)
def test_each_pace_has_its_furthest_distance(pace, yards):
    assert succeed(duel(), pace).result["yards"] == yards
    assert succeed(duel(), pace, yards=1).result["yards"] == 1
    with pytest.raises(NotAllowed, match=f"at most {yards} yards"):
        succeed(duel(), pace, yards=yards + 1)


@pytest.mark.parametrize("name", DEEDS)
def test_a_gm_can_push_any_action_through_for_someone_with_no_gear(name):
    fight = duel()
    declare(fight, name)
    misses = [99] * (name in ("shoot", "strike", "strike_unarmed", "throw_grenade", "psychic_power"))

    assert perform(fight, *misses, runner=OVERRIDING_GM).result["action"] == name
    assert fight.conditions("Vex") == []


def test_a_safe_climb_uses_the_rope():
    fight = duel(item("rope", Kind.TOOL, traits=["climbing_aid"]))
    succeed(fight, "climb")

    assert fight.item("rope").used


def test_standing_up_takes_an_action():
    fight = duel()
    fail(fight, "jump_obstacle")
    fight.next_round()

    assert buttons(fight, "declare")["Stand up"] == {"actions": [{"name": "stand_up"}]}
    succeed(fight, "stand_up")
    assert fight.conditions("Vex") == []


def test_the_button_names_the_next_action():
    fight = duel()
    declare(fight, "walk", "force_door", dice=GOES_WRONG)

    assert buttons(fight, "perform") == {"Walk 4 yards": {"yards": 4}}
    perform(fight)
    assert buttons(fight, "perform") == {"Mishap: Force a door": {}}


def test_an_action_that_has_become_impossible_can_be_skipped():
    fight = duel()
    declare(fight, "stand_up", "walk")
    assert "Skip it" in buttons(fight, "skip")

    fight.act("Vex", "skip")

    assert buttons(fight, "skip") == {}
    assert perform(fight).result["action"] == "walk"


def test_a_mishap_cannot_be_skipped():
    fight = duel()
    declare(fight, "force_door", dice=GOES_WRONG)

    with pytest.raises(NotAllowed, match="mishap cannot"):
        fight.act("Vex", "skip")


def test_ending_the_turn_is_no_escape_from_a_mishap():
    fight = duel()
    declare(fight, "walk", "descend_slope", dice=GOES_WRONG)
    fight.next_turn()
    fight.answer("mishap", yards=5)

    assert fight["Vex"].condition("stunned").turns == 2


def test_ending_the_turn_gives_up_the_actions_that_were_left():
    fight = duel()
    declare(fight, "walk", "force_door")
    fight.next_turn()

    assert (fight.waiting(), readouts(fight)) == ([], ["Speed 4"])
