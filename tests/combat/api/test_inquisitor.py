"""Attacks, from the declaration to the wizard. Kael has Speed 2 and Ballistic Skill 60."""

import json

import pytest

from tests.campaign.api.client import each
from tests.combat.skirmish import Skirmish
from tests.scenes import everything
from tests.visitor import Visitor, nothing_changes

SAFE, GOES_WRONG = [4, 4], [4, 1]
HIT, MISS, CHEST = 10, 90, 90


@pytest.fixture
def fight(db):
    fight = Skirmish("inquisitor")
    fight.add("Kael", stats={"i": 20, "ws": 60, "bs": 60})
    fight.add("Vex", stats={"i": 10, "t": 97})
    fight.start()
    return fight


def declare(fight, name, weapon, dice=SAFE, times=1, api=None, **rest):
    actions = [{"name": name, "weapon": weapon}] * times
    return fight.act(api or fight.player, "Kael", "declare", actions=actions, dice=dice, **rest)


def perform(fight, *dice, **rest):
    return fight.act(fight.player, "Kael", "perform", target=fight.ids["Vex"], dice=list(dice), **rest)


def out_of_turn(fight, gun):
    fight.next_turn()
    return "It is not Kael’s turn."


def stunned(fight, gun):
    fight.afflict("Kael", "stunned", turns=1)
    return "Kael is stunned."


def broken(fight, gun):
    fight.gm.patch(f"items/{gun}/", state="faulty")
    return "Boltgun is faulty."


@pytest.mark.parametrize("hindered", [out_of_turn, stunned, broken])
def test_a_refusal_gives_a_plain_reason_and_only_the_gm_can_override_it(fight, hindered):
    gun = fight.give("Kael", catalogue="boltgun")
    reason = hindered(fight, gun)

    with nothing_changes():
        for api in (fight.player, fight.gm):
            refusal = declare(fight, "shoot", gun, api=api, expect=409)
            assert refusal == {"code": "not_allowed", "detail": reason}
        declare(fight, "shoot", gun, override=True, expect=403)
    entry = declare(fight, "shoot", gun, api=fight.gm, override=True)

    assert f"Overridden by the GM: {reason}" in entry["working"]


def test_a_gun_that_was_fired_takes_a_fault_test_and_one_that_was_not_does_not(fight):
    fired, _ = (fight.give("Kael", catalogue="boltgun") for _ in range(2))
    declare(fight, "shoot", fired)

    perform(fight, MISS)

    assert fight.item(fired)["charges_left"] == 17
    assert fight.end_game()["pending_fault_tests"] == [fired]


def test_a_gun_that_is_fired_after_a_break_counts_for_the_new_game(fight):
    gun = fight.give("Kael", catalogue="boltgun")
    declare(fight, "shoot", gun, times=2)
    perform(fight, MISS)
    fight.close_game()
    fight.gm.create(f"{fight.campaign}games/", roster=[])

    perform(fight, MISS)

    assert fight.end_game()["pending_fault_tests"] == [gun]


def test_a_second_burst_from_an_empty_gun_is_refused(fight):
    gun = fight.give("Kael", catalogue="boltgun", charges_left=6)
    declare(fight, "shoot", gun, times=2)
    perform(fight, *[MISS] * 6, shots=6)

    with nothing_changes():
        assert "none left" in perform(fight, *[MISS] * 6, shots=6, expect=409)["detail"]


def test_the_only_grenade_is_thrown_once_and_then_weighs_nothing(fight):
    grenade = fight.give("Kael", catalogue="frag-grenade")
    declare(fight, "throw_grenade", grenade)
    perform(fight, MISS)
    for _ in range(2):
        fight.next_turn(override=True)

    assert fight.player.get(fight.sheet("Kael"))["load"]["carried"] == "0"
    assert "used up" in declare(fight, "throw_grenade", grenade, expect=409)["detail"]


def test_a_misfired_plasma_pistol_reaches_the_wizard_dropped_and_used(fight):
    pistol = fight.give("Kael", catalogue="plasma-pistol", equipped=True)
    assert each("status", declare(fight, "shoot", pistol, GOES_WRONG)["result"]["actions"]) == ["fails"]

    perform(fight, 5)
    fight.gm.post(f"{fight.url}end/")
    game = fight.end_game()

    assert (fight.item(pistol)["hindrances"], game["pending_fault_tests"]) == (["dropped"], [pistol])
    assert "Plasma pistol" in Visitor(fight.table.gm).go(f"/games/{game['id']}/wizard/casualties/").text
    fight.gm.post(f"items/{pistol}/settle/", verdict="lost")
    fight.gm.get(f"items/{pistol}/", 404)


def test_a_hit_is_undone_whole(fight):
    declare(fight, "shoot", fight.give("Kael", catalogue="boltgun"))
    before = everything()

    entry = perform(fight, HIT, CHEST, 10, 10)
    assert (fight.gm.get(fight.sheet("Vex"))["damage"], len(fight.prompts())) == (23, 1)

    fight.undo(entry, fight.player)
    assert everything() == before


def test_the_defenders_roll_reaches_the_defender(fight):
    declare(fight, "strike", fight.give("Kael", name="Club", kind="weapon", profile={"damage": "1d6"}))
    perform(fight, HIT, CHEST, 4)
    [prompt] = fight.prompts(fight.rival)
    assert (fight.prompts(fight.player), fight.gm.get(fight.sheet("Vex"))["damage"]) == ([], 0)

    fight.rival.post(f"prompts/{prompt['id']}/answer/", dice=[MISS])

    assert list(prompt["inputs"][0]["options"]) == ["dodge", "none"]
    assert fight.gm.get(fight.sheet("Vex"))["damage"] == 4


def test_a_player_can_wave_away_an_offer_that_only_the_gm_can_make(fight):
    declare(fight, "shoot", fight.give("Kael", catalogue="boltgun"), times=2)
    fight.act(fight.player, "Kael", "allow_change_of_plan", 403)
    [prompt] = fight.act(fight.gm, "Kael", "allow_change_of_plan")["prompts"]

    fight.companion.post(f"prompts/{prompt['id']}/dismiss/", 403)
    fight.player.post(f"prompts/{prompt['id']}/dismiss/")

    assert fight.prompts() == []


def test_a_player_who_shoots_a_rival_learns_nothing_of_their_stats_gear_or_faults(fight):
    field = fight.give("Vex", catalogue="refractor-field", name="Heirloom field", equipped=True)
    fight.give("Vex", name="Heirloom plate", kind="armour", equipped=True, profile={"armour": 7})
    declare(fight, "shoot", fight.give("Kael", catalogue="boltgun"))
    shot = perform(fight, HIT, CHEST, 10, 10)
    fight.rival.post(f"prompts/{fight.prompts()[0]['id']}/answer/", dice=[1, 1])
    fight.gm.post(f"{fight.url}end/")
    game = fight.end_game()
    fight.gm.post(f"items/{field}/fault-test/", dice=[1])

    def reading(api):
        read = [api.get(f"games/{game['id']}/report/")["sections"], api.get(fight.sheet("Vex")).get("stats")]
        return json.dumps(
            read + [[told["summary"], told["working"], told["dice"]] for told in fight.log(api)]
        )

    secrets = ("Heirloom", "97", "7 armour", "consciousness")
    assert [word for word in secrets if word in reading(fight.gm)] == list(secrets)
    assert [word for word in secrets if word in reading(fight.player) + str(shot["working"])] == []
    fight.player.patch(fight.sheet("Kael"), 403, side=fight.table.rivals.id)


def test_someone_hidden_is_no_more_a_target_than_someone_made_up(fight):
    fight.add("Lurker", hidden=True, stats={"i": 1})
    declare(fight, "shoot", fight.give("Kael", catalogue="boltgun"))

    refusals = [
        fight.act(fight.player, "Kael", "perform", 400, target=who) for who in (fight.ids["Lurker"], "x")
    ]

    assert refusals[0] == refusals[1]


def test_what_follows_from_a_secret_roll_is_secret_too(fight):
    club = fight.give("Kael", name="Club", kind="weapon", profile={"damage": "1d6"})
    before = fight.log(fight.player), fight.log(fight.rival)
    declare(fight, "strike", club, api=fight.gm, secret=True)

    blow = fight.act(fight.gm, "Kael", "perform", target=fight.ids["Vex"], dice=[HIT, CHEST, 4], secret=True)
    assert fight.prompts(fight.rival) == []
    fight.gm.post(f"prompts/{blow['prompts'][0]['id']}/answer/", dice=[HIT])

    assert (fight.log(fight.player), fight.log(fight.rival)) == before
