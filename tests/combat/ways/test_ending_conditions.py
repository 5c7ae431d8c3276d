import pytest

from campaign.models import Condition
from tests.combat.ways.doors import Doors
from tests.visitor import Visitor, address

BY_HAND = {
    "page": lambda fight, row, who="player": fight.by_page("end-condition", row, who=who),
    "API": lambda fight, row, who="player": fight.by_api(f"conditions/{row}/", "delete", who),
}
by_hand = pytest.mark.parametrize("end", BY_HAND.values(), ids=BY_HAND)
by_action = pytest.mark.parametrize("act", [Doors.action_by_page, Doors.action_by_api])
# Of Willpower, and the dice that pass and fail it.
TESTS = {
    "dark_heresy": ("wp", [1], [99]),
    "inquisitor": ("wp", [1], [99]),
    "wrath_glory": ("willpower", [5, 5, 5], [2, 2, 2]),
}
AN_ACTION = {"dark_heresy": "other_action", "inquisitor": "declare", "wrath_glory": "move"}


def afflicted(fight, name, **duration):
    fight.afflict("Kael", name, **duration)
    return Condition.objects.get(name=name).id


@pytest.fixture
def cowed(fight):
    """Until he passes a test. Returns the dice that would, and those that would not."""
    stat, *dice = TESTS[fight.system]
    if fight.system == "wrath_glory":
        fight.gm.patch(fight.sheet("Kael"), stats={stat: 3})
    fight.afflict("Kael", "cowed", test_stat=stat)
    return dice


@by_hand
def test_in_a_fight_only_the_gm_can_simply_end_a_stun_or_what_needs_a_test(fight, cowed, end):
    fight.begin()

    for row in (afflicted(fight, "stunned", turns=2), Condition.objects.get(name="cowed").id):
        assert not end(fight, row)
        assert "only the rules or the GM" in fight.reason
        assert end(fight, row, "gm")
    assert fight.conditions("Kael") == {}


@by_hand
def test_a_player_ends_their_own_reminders_at_any_time_and_anything_out_of_a_fight(fight, end):
    assert end(fight, afflicted(fight, "stunned", turns=2))
    fight.begin()

    assert end(fight, afflicted(fight, "hungry"))
    assert fight.conditions("Kael") == {}


def test_the_sheet_has_an_end_button_only_for_those_who_may_press_it(fight):
    fight.begin()
    rows = [afflicted(fight, "stunned", turns=2), afflicted(fight, "hungry")]

    def buttons(user):
        html = Visitor(user).go(f"/characters/{fight.kael}/").html
        return [address("end-condition", row) in html for row in rows]

    assert (buttons(fight.table.player), buttons(fight.table.gm)) == ([False, True], [True, True])


def test_a_player_cannot_cut_a_stun_short_by_adding_it_again(fight):
    fight.begin()
    fight.afflict("Kael", "stunned")

    assert not fight.by_api(f"{fight.sheet('Kael')}conditions/", name="stunned", turns=1)
    assert "only the rules or the GM" in fight.reason


def test_a_stun_counts_down_with_their_turns(fight):
    fight.begin()
    fight.next_turn()
    fight.afflict("Kael", "stunned", turns=1)

    fight.next_turn()
    assert not fight.action_by_api(AN_ACTION[fight.system])
    assert "Kael is stunned" in fight.reason
    fight.next_turn()
    assert fight.conditions("Kael") == {}


@by_action
def test_the_test_waits_for_their_own_turn_and_there_is_one_in_each(fight, cowed, act):
    passing, failing = cowed
    fight.begin()

    assert act(fight, "shake_off", failing)
    assert not act(fight, "shake_off", passing)
    assert "has had this turn’s test" in fight.reason
    assert fight.next_turn()["prompts"] == []
    assert not act(fight, "shake_off", passing)
    assert "at the end of their own turn" in fight.reason
    fight.next_turn()
    assert act(fight, "shake_off", passing)
    assert fight.conditions("Kael") == {}


@by_action
def test_passing_it_early_wins_no_action_in_that_turn(fight, cowed, act):
    fight.begin()
    act(fight, "shake_off", cowed[0])

    assert not fight.action_by_api(AN_ACTION[fight.system])
    assert "the test that ends their turn" in fight.reason


@by_action
def test_the_test_that_the_tracker_asks_for_is_their_one_try(fight, cowed, act):
    passing, failing = cowed
    fight.begin()
    [prompt] = fight.next_turn()["prompts"]

    assert not act(fight, "shake_off", passing)
    fight.player.post(f"prompts/{prompt['id']}/answer/", dice=failing)
    assert not act(fight, "shake_off", passing)
    assert list(fight.conditions("Kael")) == ["cowed"]


@by_action
def test_out_of_a_fight_they_can_keep_trying(fight, cowed, act):
    passing, failing = cowed

    assert [act(fight, "shake_off", dice) for dice in (failing, passing)] == [True, True]
    assert fight.conditions("Kael") == {}
