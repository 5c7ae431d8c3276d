import pytest

from campaign.errors import Conflict
from equipment.services.games import end_game
from equipment.services.giving import give_item
from equipment.services.items import edit_item
from equipment.services.using import reload_item, spend_from, use_item
from rules.errors import NotAllowed
from tests.cast import Table, reloaded
from tests.scenes import refused, sheet_of, waiting


@pytest.mark.parametrize("slug", ["refractor-field", "power-armour", "bionic-eye"])
def test_gear_that_runs_all_the_time_is_used_if_it_was_ever_on(table, kael, slug):
    worn = table.item(kael, catalogue=slug, equipped=True)
    briefly, never = table.item(kael, catalogue=slug), table.item(kael, catalogue=slug)
    table.game()

    edit_item(table.actor(table.player), briefly, {"equipped": True})
    edit_item(table.actor(table.player), briefly, {"equipped": False})

    assert [reloaded(item).used for item in (worn, briefly, never)] == [True, True, False]


def test_a_field_borrowed_from_someone_who_sat_out_still_tests(table, kael, mira):
    field = table.item(mira, catalogue="refractor-field")
    game = table.game(roster=[kael])
    edit_item(table.actor(), field, {"equipped": True})
    give_item(table.actor(), field, kael)

    edit_item(table.actor(), field, {"equipped": True})
    end_game(table.actor(), game)

    assert waiting(game) == [field]


def test_firing_marks_a_weapon_used_only_during_a_game(table, plasma):
    spend_from(table.actor(), plasma)
    assert not reloaded(plasma).used

    table.game()
    spend_from(table.actor(), plasma)
    assert reloaded(plasma).used


def test_nothing_is_marked_used_between_games(table, plasma):
    with refused(Conflict, "No game is open"):
        use_item(table.actor(), plasma)


@pytest.mark.parametrize("verb", [use_item, spend_from])
def test_flat_gear_cannot_be_used(table, plasma, verb):
    edit_item(table.actor(), plasma, {"power_left": 0})
    table.game()

    with refused(NotAllowed, "out of power"):
        verb(table.actor(), plasma)


def test_a_second_burst_from_an_empty_gun_changes_nothing(table, kael):
    gun = table.item(kael, catalogue="autogun", charges_left=6)
    spend_from(table.actor(), gun, 6)

    with refused(NotAllowed, "none left"):
        spend_from(table.actor(), gun, 6)


def test_the_only_grenade_weighs_nothing_once_thrown(table, kael):
    grenade = table.item(kael, catalogue="frag-grenade")

    spend_from(table.actor(), grenade)

    assert sheet_of(kael).load.carried == 0
    with refused(NotAllowed, "used up"):
        spend_from(table.actor(), grenade)


def test_reloading_takes_one_of_the_matching_ammunition(table, kael):
    gun = table.item(kael, catalogue="boltgun", charges_left=0)
    table.item(kael, catalogue="las-charge-pack")
    with refused(NotAllowed, "no bolt ammunition"):
        reload_item(table.actor(), gun)
    magazines = table.item(kael, catalogue="bolt-magazine", quantity=2)

    reload_item(table.actor(), gun)

    assert (reloaded(gun).charges_left, reloaded(magazines).quantity) == (gun.charges, 1)


def test_in_wrath_and_glory_reloading_spends_a_point_of_ammo(db):
    table = Table.lay("wrath_glory")
    trooper = table.character()
    gun = table.item(trooper, catalogue="lasgun", hindrances=["out_of_ammo"])

    reload_item(table.actor(), gun)

    assert (reloaded(gun).hindrances, reloaded(trooper).health) == ([], {"ammo": 1})
