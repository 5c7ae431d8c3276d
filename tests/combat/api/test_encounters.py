import pytest

from rules.systems import systems
from tests.campaign.api.client import each
from tests.combat.skirmish import Skirmish
from tests.scenes import everything
from tests.visitor import nothing_changes


def test_an_encounter_is_prepared_unseen_and_starts_a_game_when_it_starts(fight):
    before = fight.log(fight.player)
    fight.gm.post(f"{fight.url}add-enemies/", enemy="cultist", initiative=3)

    assert fight.player.list(f"{fight.campaign}encounters/") == []
    assert fight.player.list(f"{fight.campaign}characters/") == []
    assert (fight.log(fight.player), fight.games()) == (before, [])
    fight.player.get(fight.url, 404)

    fight.start(Kael=9)

    assert fight.order(fight.player) == ["Kael", "Cultist 1"]
    assert fight.turn(fight.player) == (1, "Kael")
    assert each("status", fight.games()) == ["playing"]


def test_starting_asks_for_each_initiative_that_was_not_given(fight):
    fight.add("Kael", stats={"ag": 41})
    fight.add("Vex", 9)
    fight.add("Mira", stats={"ag": 25})

    with nothing_changes():
        asked = fight.gm.post(f"{fight.url}start/", 422, dice=[2])
    fight.gm.post(f"{fight.url}start/", dice=[2, 10])

    assert asked["needs"] == {"count": 1, "sides": 10, "label": "Initiative for Mira"}
    assert fight.order() == ["Mira", "Vex", "Kael"]
    assert each("initiative", fight.seen()["combatants"]) == [12, 9, 6]
    assert each("initiative", fight.seen(fight.player)["combatants"]) == [12, None, 6]


@pytest.mark.django_db
@pytest.mark.parametrize("system", systems())
def test_in_every_game_the_turn_follows_an_initiative_given_by_hand(system):
    fight = Skirmish(system)
    fight.start(Mira=5, Vex=10, Kael=15)

    assert [fight.turn(), *fight.turns(3)] == [(1, "Kael"), (1, "Vex"), (1, "Mira"), (2, "Kael")]


def test_each_step_is_taken_once_and_in_order(fight):
    def refused(verb):
        with nothing_changes():
            assert fight.gm.post(f"{fight.url}{verb}/", 409)["code"] == "conflict"

    for verb in ("start", "next-turn", "end"):
        refused(verb)
    fight.start(Kael=1)
    refused("start")
    fight.gm.delete(fight.url, 409)
    fight.gm.post(f"{fight.url}end/")
    for verb in ("start", "next-turn", "end"):
        refused(verb)


def test_nobody_fights_in_two_encounters_at_once(under_way):
    under_way.url = under_way.prepare("Elsewhere")
    under_way.add("Kael", 1)

    assert under_way.gm.post(f"{under_way.url}start/", 409)["detail"] == "Kael is still fighting in Ambush."


def test_only_the_gm_or_whoever_is_acting_passes_the_turn(under_way):
    under_way.next_turn(under_way.companion, 403)
    under_way.next_turn(under_way.player)
    under_way.next_turn(under_way.player, 403)

    assert under_way.turn() == (1, "Vex")


@pytest.mark.parametrize(("first", "second"), [("gm", "gm"), ("gm", "player"), ("player", "gm")])
def test_when_two_devices_press_next_turn_one_turn_passes(under_way, first, second):
    first, second = getattr(under_way, first), getattr(under_way, second)
    versions = [under_way.seen(device)["version"] for device in (first, second)]

    under_way.next_turn(first, version=versions[0])

    assert under_way.next_turn(second, 409, version=versions[1])["code"] == "stale"
    assert under_way.turn() == (1, "Vex")


def test_damage_from_two_devices_adds_up(under_way):
    kael = under_way.sheet("Kael")
    devices = {under_way.gm: 3, under_way.player: 2}
    assert [device.get(kael)["damage"] for device in devices] == [0, 0]

    for device, amount in devices.items():
        device.post(f"{kael}damage/", amount=amount)

    assert under_way.gm.get(kael)["damage"] == 5


def test_injuries_and_lasting_conditions_outlast_the_encounter_and_timed_ones_do_not(under_way):
    under_way.gm.post(f"{under_way.sheet('Kael')}damage/", amount=4)
    under_way.afflict("Kael", "prone")
    under_way.afflict("Kael", "stunned", turns=3)

    under_way.gm.post(f"{under_way.url}end/")
    under_way.close_game()

    sheet = under_way.player.get(under_way.sheet("Kael"))
    assert (sheet["damage"], each("name", sheet["conditions"])) == (4, ["prone"])
    assert under_way.turn(under_way.player) == (1, None)


def test_a_half_fought_encounter_carries_on_in_the_next_game(under_way):
    under_way.afflict("Vex", "stunned", turns=2)
    under_way.close_game()

    assert under_way.turn(under_way.player) == (1, "Kael")
    assert "start the next game" in under_way.next_turn(under_way.player, 409)["detail"]
    assert under_way.turns(1) == [(1, "Vex")]
    assert under_way.conditions("Vex") == {"stunned": 1}
    assert each("status", under_way.games()) == ["playing", "closed"]


def test_a_fight_waits_for_the_last_games_report(under_way):
    under_way.end_game()

    assert "Maintenance after Game 1 is still open" in under_way.next_turn(expect=409)["detail"]


def test_a_test_from_the_sheet_between_games_starts_no_game(under_way):
    under_way.close_game()

    for api in (under_way.player, under_way.gm):
        under_way.act(api, "Kael", "test", stat="ws")

    assert each("status", under_way.games()) == ["closed"]


def test_the_start_every_turn_and_the_end_can_be_undone(fight):
    fight.add("Kael")
    fight.gm.post(f"{fight.url}add-enemies/", enemy="cultist")
    fight.afflict("Kael", "pinned", until="round_ends")
    steps = []
    for verb in ("start", "next-turn", "next-turn", "end"):
        steps.append((everything(), fight.gm.post(f"{fight.url}{verb}/")))

    for before, entry in reversed(steps):
        fight.undo(entry)
        assert everything() == before


def test_a_player_takes_back_their_own_turn_change_only_until_the_next(under_way):
    under_way.undo(under_way.next_turn(under_way.player), under_way.player)
    assert under_way.turn() == (1, "Kael")

    entry = under_way.next_turn(under_way.player)
    under_way.next_turn()

    assert "Mira’s turn" in under_way.undo(entry, under_way.player, 409)["detail"]


def test_reading_an_encounter_takes_as_many_queries_for_40_combatants_as_for_4(under_way):
    def counts():
        paths = (under_way.url, f"{under_way.url}combatants/", f"{under_way.campaign}encounters/")
        return [api.queries(path) for api in (under_way.gm, under_way.player) for path in paths]

    under_way.gm.post(f"{under_way.url}add-enemies/", enemy="cultist")
    for_four = counts()
    under_way.gm.post(f"{under_way.url}add-enemies/", enemy="ganger", copies=36)

    assert len(under_way.order()) == 40
    assert counts() == for_four


@pytest.mark.django_db
def test_the_gm_changes_a_pool_by_hand_within_its_limits():
    fight = Skirmish("wrath_glory")
    fight.start(Kael=2, Vex=1)

    def pools():
        return {pool["key"]: pool["value"] for pool in fight.seen(fight.player)["pools"]}

    assert pools() == {"glory": 0, "ruin": 3}
    fight.gm.post(f"{fight.url}pool/", pool="glory", amount=9)
    fight.gm.post(f"{fight.url}pool/", pool="ruin", amount=-9)
    assert pools() == {"glory": 6, "ruin": 0}
    assert "pool" in fight.gm.post(f"{fight.url}pool/", 400, pool="luck", amount=1)["errors"]
