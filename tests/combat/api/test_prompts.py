import pytest

from tests.campaign.api.client import each
from tests.scenes import everything
from tests.visitor import nothing_changes


@pytest.fixture
def prompt(under_way):
    """The address of Kael's test to stop being pinned. It is Vex's turn."""
    under_way.afflict("Kael", "pinned", test_stat="wp")
    return f"prompts/{under_way.next_turn()['prompts'][0]['id']}/"


def test_a_prompt_waits_in_sight_of_its_own_side_alone(under_way, prompt):
    def may_answer(who):
        return each("can_answer", under_way.prompts(getattr(under_way, who)))

    assert [may_answer(who) for who in ("gm", "player", "companion", "rival")] == [
        [True],
        [True],
        [False],
        [],
    ]
    assert under_way.player.get(prompt)["text"] == "Kael tests to stop being pinned."
    assert under_way.log(under_way.rival)[0]["prompts"] == []


@pytest.mark.parametrize("who", ["player", "gm"])
def test_its_player_or_the_gm_answers_it_once(under_way, prompt, who):
    under_way.companion.post(f"{prompt}answer/", 403)
    under_way.rival.post(f"{prompt}answer/", 404)

    entry = getattr(under_way, who).post(f"{prompt}answer/", dice=[30])

    assert (entry["result"], under_way.conditions("Kael")) == ({"success": True}, {})
    under_way.gm.post(f"{prompt}answer/", 404)


def test_an_answer_that_goes_wrong_leaves_it_open(under_way, prompt):
    with nothing_changes():
        assert under_way.player.post(f"{prompt}answer/", 422, dice=[])["needs"]["sides"] == 100
        under_way.player.post(f"{prompt}answer/", 400, dice=[101])
        under_way.player.post(f"{prompt}answer/", 400, condition="prone")


def test_an_open_prompt_holds_up_the_turn_until_the_gm_dismisses_it(under_way, prompt):
    assert "Kael tests to stop being pinned" in under_way.next_turn(expect=409)["detail"]
    assert "pinned" not in under_way.next_turn(under_way.rival, 409)["detail"]
    under_way.next_turn(under_way.rival, 403, override=True)
    under_way.player.post(f"{prompt}dismiss/", 403)

    under_way.gm.post(f"{prompt}dismiss/")

    assert under_way.turns(1) == [(1, "Mira")]
    assert "pinned" in under_way.conditions("Kael")


def test_the_gm_can_pass_the_turn_over_an_open_prompt(under_way, prompt):
    under_way.next_turn(override=True)

    assert under_way.turn() == (1, "Mira")
    under_way.player.get(prompt)


@pytest.mark.parametrize(("verb", "body"), [("answer", {"dice": [1]}), ("dismiss", {})])
def test_undo_opens_it_again(under_way, prompt, verb, body):
    before = everything()

    under_way.undo(under_way.gm.post(f"{prompt}{verb}/", **body))

    assert everything() == before


def test_undoing_what_raised_it_takes_it_away(under_way, prompt):
    under_way.undo()

    under_way.gm.get(prompt, 404)


def test_it_goes_when_its_character_leaves(under_way, prompt):
    under_way.gm.delete(under_way.place("Kael"))

    under_way.gm.get(prompt, 404)


def test_it_goes_when_the_encounter_ends(under_way, prompt):
    under_way.gm.post(f"{under_way.url}end/")

    under_way.gm.get(prompt, 404)


def test_undo_does_not_open_it_again_once_the_encounter_has_ended(under_way, prompt):
    dismissal = under_way.gm.post(f"{prompt}dismiss/")
    under_way.gm.post(f"{under_way.url}end/")

    under_way.undo(dismissal, expect=409)


def test_a_prompt_that_events_have_overtaken_needs_no_roll(under_way, prompt):
    under_way.act(under_way.gm, "Kael", "shake_off", dice=[1], override=True)

    assert "no need to test" in under_way.player.post(f"{prompt}answer/", dice=[])["summary"]
