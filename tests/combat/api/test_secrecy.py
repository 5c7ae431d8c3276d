import json

import pytest

from rules.systems import systems
from tests.campaign.api.client import each
from tests.combat.skirmish import Skirmish


@pytest.fixture
def ambush(fight):
    return lay_ambush(fight)


def lay_ambush(fight):
    """Kael is acting. Then come Lurker, who is hidden, and Mira."""
    fight.add("Lurker", 10, hidden=True)
    fight.start(Kael=15, Mira=5)
    return fight


def all_that_the_player_reads(fight):
    lists = ("encounters/", "characters/", "log/", "prompts/", "games/")
    paths = (
        fight.url,
        f"{fight.url}combatants/",
        f"{fight.sheet('Kael')}actions/",
        *(fight.campaign + name for name in lists),
    )
    return {path: fight.player.get(path) for path in paths}


def assert_unknown(fight, name):
    read = json.dumps(all_that_the_player_reads(fight))
    assert name not in read
    assert fight.ids[name] not in read


@pytest.mark.django_db
@pytest.mark.parametrize("system", systems())
def test_passing_the_turn_to_someone_hidden_changes_nothing_for_players(system):
    ambush = lay_ambush(Skirmish(system))
    before = all_that_the_player_reads(ambush)

    assert ambush.turns(1) == [(1, "Lurker")]

    assert all_that_the_player_reads(ambush) == before
    ambush.next_turn()
    assert ambush.turn(ambush.player) == (1, "Mira")
    assert_unknown(ambush, "Lurker")


def test_a_round_that_opens_with_someone_hidden_has_not_begun_for_players(fight):
    fight.add("Lurker", 20, hidden=True)
    fight.start(Kael=15)
    assert fight.turn(fight.player) == (1, None)

    assert fight.turns(2)[-1] == (2, "Lurker")

    assert fight.turn(fight.player) == (1, "Kael")
    assert_unknown(fight, "Lurker")


def test_a_player_who_passes_the_turn_to_someone_hidden_is_not_told_to_whom(ambush):
    entry = ambush.next_turn(ambush.player)

    assert (entry["summary"], entry["result"]) == ("Kael ends their turn.", {})
    assert_unknown(ambush, "Lurker")


def test_a_removal_that_passes_the_turn_to_someone_hidden_does_not_say_to_whom(ambush):
    ambush.gm.delete(ambush.place("Kael"))

    assert (ambush.turn(), ambush.log(ambush.player)[0]["summary"]) == ((1, "Lurker"), "Kael leaves Ambush.")
    assert_unknown(ambush, "Lurker")


def test_whatever_happens_to_someone_hidden_goes_unseen(ambush):
    ambush.enlist("Second", hidden=True)
    before = all_that_the_player_reads(ambush)

    ambush.add("Second")
    ambush.afflict("Lurker", "pinned", test_stat="wp")
    ambush.gm.patch(ambush.place("Second"), position=3)
    ambush.next_turn()
    ambush.act(ambush.gm, "Lurker", "test", stat="stealth")
    ambush.gm.patch(ambush.place("Second"), position=2)
    [prompt] = ambush.next_turn()["prompts"]
    ambush.gm.post(f"prompts/{prompt['id']}/answer/")
    ambush.gm.delete(ambush.place("Lurker"))
    ambush.undo()

    assert all_that_the_player_reads(ambush) == before


def test_moving_past_someone_hidden_goes_unseen(ambush):
    before = all_that_the_player_reads(ambush)

    ambush.gm.patch(ambush.place("Mira"), position=1)

    assert all_that_the_player_reads(ambush) == before


def test_someone_revealed_in_their_turn_stays_the_last_seen_to_act(ambush):
    ambush.add("Second", 7, hidden=True)
    ambush.next_turn()

    ambush.hide("Lurker", False)
    assert ambush.order(ambush.player) == ["Kael", "Lurker", "Mira"]
    assert ambush.turn(ambush.player) == (1, "Lurker")

    ambush.next_turn()
    assert ambush.turn(ambush.player) == (1, "Lurker")


def test_hiding_whoever_is_acting_leaves_players_with_the_turn_before(under_way):
    under_way.next_turn()

    under_way.hide("Vex")

    assert under_way.turn(under_way.player) == (1, "Kael")
    assert_unknown(under_way, "Vex")


def test_enemies_who_were_meant_to_be_hidden_stay_so_when_the_fight_starts(fight):
    fight.gm.post(f"{fight.url}add-enemies/", enemy="cultist", initiative=1)
    fight.gm.post(f"{fight.url}add-enemies/", enemy="ganger", hidden=True)
    fight.add("Lurker", hidden=True, throwaway=True)

    fight.start(Kael=20)

    assert fight.order(fight.player) == ["Kael", "Cultist 1"]
    assert each("dice", fight.log(fight.player))[0] == []


def test_a_side_that_joins_is_announced_without_its_hidden_members(fight):
    fight.enlist("Vex")
    fight.enlist("Lurker", hidden=True)
    fight.start(Kael=20)

    fight.gm.post(f"{fight.url}add-side/", side=fight.table.rivals.id)

    told = fight.log(fight.player)[0]
    assert (told["summary"], told["result"], told["dice"]) == ("Vex joins Ambush.", {}, [])
    assert_unknown(fight, "Lurker")


def test_a_secret_roll_is_the_gms_alone(under_way):
    before = all_that_the_player_reads(under_way)

    entry = under_way.act(under_way.gm, "Kael", "test", stat="per", secret=True, dice=[7])

    assert entry["result"]["success"]
    assert all_that_the_player_reads(under_way) == before
    under_way.act(under_way.player, "Kael", "test", 403, stat="per", secret=True)
