"""Complications, from the attack to the wizard. Kael attacks with two dice, the first of them Wrath."""

import pytest

from tests.campaign.api.client import each
from tests.combat.skirmish import Skirmish
from tests.scenes import everything
from tests.visitor import Visitor, nothing_changes

COMPLICATED_MISS = [1, 2]
JAM, DROP = [3, 1], [3, 4]


@pytest.fixture
def fight(db):
    fight = Skirmish("wrath_glory")
    fight.add("Kael", stats={"agility": 2})
    fight.add("Grull")
    fight.start()
    return fight


@pytest.fixture
def gun(fight):
    return fight.give("Kael", catalogue="plasma-pistol", equipped=True)


def attack(fight, gun, api=None, dice=COMPLICATED_MISS, **rest):
    return fight.act(
        api or fight.player, "Kael", "attack", weapon=gun, target=fight.ids["Grull"], dice=dice, **rest
    )


def complicate(fight, gun, d66):
    [prompt] = attack(fight, gun)["prompts"]
    return fight.player.post(f"prompts/{prompt['id']}/answer/", dice=d66)


def test_a_jammed_gun_is_refused_unless_the_gm_overrides(fight, gun):
    assert complicate(fight, gun, JAM)["result"] == {"complication": "weapon_jam"}
    fight.turns(2)

    with nothing_changes():
        assert attack(fight, gun, expect=409) == {"code": "not_allowed", "detail": "Plasma pistol is jammed."}

    assert attack(fight, gun, fight.gm, override=True)["result"]["hit"] is False


@pytest.mark.parametrize(("d66", "hindrance"), [(JAM, "jammed"), (DROP, "dropped")])
def test_the_wizard_knows_what_was_used_and_what_is_still_jammed_or_dropped(fight, gun, d66, hindrance):
    complicate(fight, gun, d66)
    fight.gm.post(f"{fight.url}end/")

    game = fight.end_game()

    assert (game["pending_fault_tests"], fight.item(gun)["hindrances"]) == ([gun], [hindrance])
    assert (
        f"/items/{gun}/settle/" in Visitor(fight.table.gm).go(f"/games/{game['id']}/wizard/casualties/").html
    )


def test_a_jam_that_the_gm_makes_a_fault_is_refused_in_the_next_game(fight, gun):
    complicate(fight, gun, JAM)
    fight.turns(2)
    game = fight.end_game()

    fight.gm.post(f"items/{gun}/settle/", verdict="fault")
    fight.gm.post(f"games/{game['id']}/close/")
    fight.gm.create(f"{fight.campaign}games/")

    assert attack(fight, gun, expect=409)["detail"] == "Plasma pistol is faulty."


def test_a_complication_is_rolled_from_the_sheet_with_no_encounter_on(fight, gun):
    fight.gm.post(f"{fight.url}end/")

    with nothing_changes():
        assert (
            fight.act(fight.player, "Kael", "complication", 422, weapon=gun, dice=[])["needs"]["count"] == 2
        )
        fight.act(fight.player, "Kael", "complication", 400, weapon=gun, dice=[3, 7])
    fight.act(fight.player, "Kael", "complication", weapon=gun, dice=[5, 4])

    assert each("name", fight.player.get(fight.sheet("Kael"))["conditions"]) == ["prone"]


def test_an_attack_and_its_complication_are_undone_in_turn(fight, gun):
    before = everything()
    complicate(fight, gun, JAM)
    answer, shot, *_ = fight.log(fight.player)
    fight.undo(shot, fight.player, 409)

    fight.undo(answer, fight.player)
    assert each("action", fight.prompts(fight.player)) == ["complication"]
    fight.undo(shot, fight.player)

    assert everything() == before


def test_glory_lasts_for_the_game_and_no_longer(fight):
    def glory():
        return fight.seen(fight.player)["pools"][0]["value"]

    fight.act(fight.player, "Kael", "test", stat="agility", dn=2, dice=[6, 2])
    fight.gm.post(f"{fight.url}end/")
    fight.url = fight.prepare("Second wave")
    fight.start(Kael=None)
    assert glory() == 1

    fight.close_game()
    fight.next_turn()

    assert glory() == 0
