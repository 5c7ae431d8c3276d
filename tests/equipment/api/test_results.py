import pytest

from campaign.services.characters import edit_character
from campaign.undo import undo
from equipment.services.faults import run_fault_test, settle_hindrance
from equipment.services.games import close_game, revise_circumstances
from equipment.services.items import edit_item
from equipment.services.repairs import repair_item
from tests.campaign.api.client import Api, each
from tests.cast import reloaded
from tests.scenes import play, waiting


@pytest.fixture
def gm(table):
    return Api(table.gm)


@pytest.fixture
def game(table, plasma, toolkit):
    return play(table, plasma)


def results(api, game):
    return api.get(f"games/{game.id}/results/")["results"]


def test_correcting_a_die_settles_what_rested_on_it_and_lists_that_first(table, gm, game, kael, plasma):
    run_fault_test(table.actor(rolls=[7]), plasma)
    repair_item(table.actor(rolls=[98]), plasma, kael)

    gm.post(f"results/{results(gm, game)[0]['id']}/correct/", dice=[70])

    assert reloaded(plasma).state == "working"
    assert [(each["topic"], each["set_aside_because"]) for each in results(gm, game)] == [
        ("repairs", "Plasma pistol is not broken."),
        ("faults", ""),
    ]


@pytest.mark.parametrize("dice", [{}, {"dice": [], "roll_rest": True}, {"dice": [101]}, {"dice": [50, 50]}])
def test_a_correction_takes_exactly_the_typed_dice(table, gm, game, plasma, dice):
    run_fault_test(table.actor(rolls=[7]), plasma)

    gm.post(f"results/{results(gm, game)[0]['id']}/correct/", 400, **dice)

    assert reloaded(plasma).state == "faulty"


def test_a_correction_from_a_stale_screen_is_refused(table, gm, game, plasma):
    run_fault_test(table.actor(rolls=[7]), plasma)
    [shown] = results(gm, game)
    gm.post(f"results/{shown['id']}/correct/", dice=[70])

    assert gm.post(f"results/{shown['id']}/take-back/", 409, version=shown["version"])["code"] == "stale"


@pytest.mark.parametrize(
    ("roller", "rolls", "status"), [("player", [7], 200), ("player", None, 403), ("gm", [7], 403)]
)
def test_a_player_takes_back_only_dice_that_they_typed(table, game, plasma, roller, rolls, status):
    run_fault_test(table.actor(getattr(table, roller), rolls=rolls), plasma)
    player = Api(table.player)
    [test] = results(player, game)

    Api(table.companion).post(f"results/{test['id']}/take-back/", 403)
    player.post(f"results/{test['id']}/take-back/", status)

    assert test["can_change"] == bool(waiting(game)) == (status == 200)


def test_taking_a_verdict_back_brings_the_jam_back(table, gm, kael):
    lasgun = table.item(kael, catalogue="lasgun", hindrances=["jammed"])
    game = play(table)
    settle_hindrance(table.actor(), lasgun, "fault")

    gm.post(f"results/{results(gm, game)[0]['id']}/take-back/")

    assert (reloaded(lasgun).state, reloaded(lasgun).hindrances) == ("working", ["jammed"])


def test_taking_back_a_supply_or_a_figure_set_by_hand_puts_the_gear_back(table, gm, kael):
    adept = table.character("Adept", maintenance_skill="skilled")
    pistol = table.item(kael, catalogue="plasma-pistol", power_left=1)
    game = play(table, pistol, power_source=True)
    run_fault_test(table.actor(rolls=[90]), pistol)
    gm.post(f"items/{pistol.id}/recharge/", source="improvised", by=adept.id)
    edit_item(table.actor(), pistol, {"state": "destroyed"})

    for result in results(gm, game)[:0:-1]:
        gm.post(f"results/{result['id']}/take-back/")

    assert (reloaded(pistol).state, reloaded(pistol).power_left) == ("working", 0)
    assert "destroyed" not in gm.get(f"games/{game.id}/report/")["markdown"]


def test_the_gm_can_let_a_result_stand(table, gm, game, plasma):
    run_fault_test(table.actor(rolls=[7]), plasma)
    revise_circumstances(table.actor(), game, {"fault_tests": False})

    gm.post(f"results/{results(gm, game)[0]['id']}/let-stand/")

    assert reloaded(plasma).state == "faulty"


def test_a_filed_result_cannot_be_changed(table, gm, game, plasma):
    run_fault_test(table.actor(rolls=[7]), plasma)
    [test] = results(gm, game)
    close_game(table.actor(), game)

    gm.post(f"results/{test['id']}/correct/", 409, dice=[70])

    assert results(gm, game) == []


def test_a_hidden_repairer_is_in_no_players_results(table, game, plasma):
    adept = table.character("Adept", maintenance_skill="skilled")
    run_fault_test(table.actor(rolls=[7]), plasma)
    repair_item(table.actor(rolls=[10]), plasma, adept)

    edit_character(table.actor(), adept, {"hidden": True})

    player = Api(table.player)
    assert each("topic", results(player, game)) == ["faults"]
    assert "Someone repairs Kael’s Plasma pistol." in player.get(f"games/{game.id}/report/")["markdown"]
    assert results(Api(table.rival), game) == []


def test_the_gm_sees_every_roll_that_was_withdrawn(table, gm, game, kael, plasma):
    player = Api(table.player)
    run_fault_test(table.actor(table.player, rolls=[7]), plasma)
    player.post(f"results/{results(player, game)[0]['id']}/correct/", dice=[8])
    undo(table.actor(table.player), repair_item(table.actor(table.player, rolls=[98]), plasma, kael))
    repair_item(table.actor(table.player, rolls=[90]), plasma, kael)
    player.post(f"results/{results(player, game)[1]['id']}/take-back/")
    repair_item(table.actor(table.player, rolls=[10]), plasma, kael)

    earlier = gm.get(f"games/{game.id}/earlier-rolls/")["results"]

    assert [(roll["text"].partition("rolled ")[2], roll["user"], roll["fate"]) for roll in earlier] == [
        ("7 against 25%: it breaks down.", "player", "corrected"),
        ("98: botched.", "player", "undone"),
        ("90: still faulty.", "player", "taken back"),
    ]


def test_some_of_the_tests_can_be_rolled_in_an_order_of_ones_own(table, gm, kael, plasma):
    boltgun, flamer = (table.item(kael, catalogue=slug) for slug in ("boltgun", "flamer"))
    game = play(table, plasma, boltgun, flamer)

    rolled = gm.post(f"games/{game.id}/fault-tests/", items=[flamer.id, plasma.id], dice=[1, 99])

    assert (rolled["result"]["faulty"], waiting(game)) == ([flamer.id], [boltgun])
