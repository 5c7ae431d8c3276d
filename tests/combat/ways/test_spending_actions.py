from itertools import product

import pytest

from combat.models import Encounter, Prompt
from tests.combat.ways.doors import Doors

# An action that leaves no room for another like it, and what is said to the second.
ONE_A_TURN = {
    "dark_heresy": ("other_action", {"takes": "full"}, "action left this turn"),
    "inquisitor": ("perform", {}, "no actions left"),
    "wrath_glory": ("other_action", {"cost": "combat"}, "no Combat Action left"),
}
DOORS = [Doors.action_by_page, Doors.action_by_api]


def get_ready(fight):
    if fight.system == "inquisitor":
        fight.declare({"name": "other"})


@pytest.mark.parametrize(("first", "second"), list(product(DOORS, DOORS)))
def test_what_is_spent_one_way_is_gone_the_other_way_until_their_next_turn(fight, first, second):
    name, inputs, refusal = ONE_A_TURN[fight.system]
    fight.begin()
    get_ready(fight)

    assert first(fight, name, **inputs)
    assert not second(fight, name, **inputs)
    assert refusal in fight.reason
    fight.next_turn()
    assert not second(fight, name, **inputs)
    assert "not Kael’s turn" in fight.reason
    fight.next_turn()
    get_ready(fight)
    assert second(fight, name, **inputs)


@pytest.mark.parametrize("act", DOORS)
@pytest.mark.parametrize("fight", ["dark_heresy"], indirect=True)
@pytest.mark.parametrize("settled_by", ["answer", "dismiss"])
def test_someone_on_fire_does_nothing_until_the_burn_is_settled(fight, act, settled_by):
    fight.afflict("Kael", "on fire")
    gun = fight.give("Kael", catalogue="autogun", charges_left=0)
    fight.begin()
    [prompt] = fight.prompts()

    assert not act(fight, "other_action", takes="full")
    assert not fight.by_page("reload", gun)
    assert "has to roll for “Burn” first" in fight.reason
    fight.gm.post(
        f"prompts/{prompt['id']}/{settled_by}/", **{"dice": [1, 1]} if settled_by == "answer" else {}
    )
    assert act(fight, "other_action", takes="full")


@pytest.mark.parametrize("act", DOORS)
@pytest.mark.parametrize("fight", ["inquisitor"], indirect=True)
def test_a_plan_waits_while_they_have_system_shock_to_test_for(fight, act):
    fight.begin()
    get_ready(fight)
    shock = {"action": "system_shock", "text": "Kael tests.", "encounter": Encounter.objects.get()}
    prompt = Prompt.objects.create(campaign=fight.table.campaign, character_id=fight.kael, **shock)

    assert not act(fight, "perform")
    fight.player.post(f"prompts/{prompt.id}/answer/", dice=[1])
    assert act(fight, "perform")
