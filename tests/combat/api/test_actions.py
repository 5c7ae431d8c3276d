import pytest

from rules.systems import systems
from tests.combat.skirmish import Skirmish
from tests.scenes import everything
from tests.visitor import nothing_changes


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("system", "stats", "inputs", "result"),
    [
        ("dark_heresy", {"bs": 42}, {"modifier": -10, "dice": [17]}, {"success": True, "degrees": 3}),
        ("inquisitor", {"bs": 42}, {"modifier": -10, "dice": [33]}, {"success": False}),
        ("wrath_glory", {"strength": 3}, {"dn": 3, "dice": [4, 6, 2]}, {"success": True, "icons": 3}),
    ],
)
def test_a_player_takes_a_test_from_the_sheet_with_no_encounter_on(system, stats, inputs, result):
    fight = Skirmish(system)
    fight.enlist("Kael", stats=stats)

    entry = fight.act(fight.player, "Kael", "test", stat=next(iter(stats)), **inputs)

    assert entry["result"].items() >= result.items()
    assert entry["working"]
    assert (fight.log(fight.companion)[0]["dice"], fight.games()) == (entry["dice"], [])
    assert entry["id"] != fight.log(fight.rival)[0]["id"]


@pytest.mark.django_db
@pytest.mark.parametrize("system", systems())
def test_the_list_of_actions_describes_their_inputs(system):
    fight = Skirmish(system)
    fight.start(Vex=2, Kael=1)

    actions = {action["name"]: action for action in fight.player.list(f"{fight.sheet('Kael')}actions/")}

    stat = actions["test"]["inputs"][0]
    assert (stat["key"], stat["type"], stat["required"]) == ("stat", "choice", True)
    assert stat["options"] == systems()[system]().testable.options
    assert (actions["test"]["available"], actions["shake_off"]["available"]) == (True, False)
    assert all(bool(action["why_not"]) != action["available"] for action in actions.values())
    assert "try_to_shake_off" not in actions


@pytest.mark.parametrize(("typed", "face"), [("00", 100), ("07", 7), (100, 100)])
def test_a_d100_is_typed_as_it_is_read(under_way, typed, face):
    [roll] = under_way.act(under_way.player, "Kael", "test", stat="ws", dice=[typed])["dice"]

    assert (roll["faces"], roll["typed"]) == ([face], True)


def test_too_few_dice_get_a_request_for_the_next_roll(under_way):
    with nothing_changes():
        refusal = under_way.act(under_way.player, "Kael", "test", 422, stat="ws", dice=[])

    assert refusal["code"] == "dice_needed"
    assert refusal["needs"] == {"count": 1, "sides": 100, "label": "Weapon Skill"}


@pytest.mark.parametrize(
    ("inputs", "field"),
    [
        ({}, "stat"),
        ({"stat": "luck"}, "stat"),
        ({"stat": ["ws"]}, "stat"),
        ({"stat": "ws", "modifier": 10**9}, "modifier"),
        ({"stat": "ws", "modifer": 10}, "modifer"),
        ({"stat": "ws", "using": [1]}, "using"),
        ({"stat": "ws", "dice": [101]}, "dice"),
        ({"stat": "ws", "dice": [1, 2]}, "dice"),
    ],
    ids=str,
)
def test_a_bad_input_is_named(under_way, inputs, field):
    with nothing_changes():
        assert list(under_way.act(under_way.player, "Kael", "test", 400, **inputs)["errors"]) == [field]


@pytest.mark.parametrize("name", ["dance", "try_to_shake_off"])
def test_only_a_declared_action_that_is_not_an_answer_can_be_run(under_way, name):
    under_way.act(under_way.gm, "Kael", name, 404)


def test_a_repeated_request_rolls_once_and_is_not_redone_after_an_undo(under_way):
    def send(stat="ws", expect=200):
        address = f"{under_way.sheet('Kael')}actions/test/"
        return under_way.player.send("post", address, {"stat": stat}, expect=expect, key="tap")

    first = send()
    under_way.undo(first)

    with nothing_changes():
        assert send() == first
        assert send("bs", 409)["code"] == "key_reused"


def test_a_repeated_next_turn_passes_one_turn(under_way):
    body = {"version": under_way.seen()["version"]}

    answers = [
        under_way.gm.send("post", f"{under_way.url}next-turn/", body, expect=200, key="tap") for _ in "12"
    ]

    assert (answers[0], under_way.turn()) == (answers[1], (1, "Vex"))


def test_a_player_can_undo_their_typed_roll_but_not_the_servers(under_way):
    under_way.undo(under_way.act(under_way.player, "Kael", "test", stat="ws", dice=[99]), under_way.player)
    under_way.undo(under_way.act(under_way.player, "Kael", "test", stat="ws"), under_way.player, 403)


def test_a_tool_that_helps_a_test_is_marked_used_unless_it_is_left_out_or_broken(under_way):
    def passes(**inputs):
        entry = under_way.act(under_way.player, "Kael", "test", stat="awareness", dice=[30], **inputs)
        return entry["result"]["success"], under_way.item(auspex)["used"]

    auspex = under_way.give("Kael", catalogue="auspex", state="faulty")
    assert passes() == (False, False)
    under_way.gm.patch(f"items/{auspex}/", state="working")
    assert passes(without=["Auspex"]) == (False, False)
    before = everything()

    assert passes() == (True, True)

    under_way.undo()
    assert everything() == before
