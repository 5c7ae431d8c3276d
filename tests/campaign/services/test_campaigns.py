from campaign.errors import Conflict
from campaign.services.campaigns import create_side, delete_side, edit_campaign
from equipment.services.campaigns import create_campaign
from tests.cast import reloaded
from tests.scenes import blamed_on, refused


def test_a_campaign_needs_a_game_that_exists(table):
    with blamed_on("system"):
        create_campaign(table.gm, {"name": "Elsewhere", "system": "chess"})


def test_settings_are_merged_by_key(table):
    edit_campaign(table.actor(), {"settings": {"power_drain": "every_game"}})
    edit_campaign(table.actor(), {"settings": {"skilled_attempts": "each_companion"}})

    settings = reloaded(table.campaign).settings

    assert (settings["power_drain"], settings["skilled_attempts"]) == ("every_game", "each_companion")


def test_two_sides_cannot_share_a_name(table):
    with blamed_on("name"):
        create_side(table.actor(), "RIVALS")


def test_the_party_and_any_side_with_people_on_it_stay(table):
    with refused(Conflict, "cannot be removed"):
        delete_side(table.actor(), table.party)
    with refused(Conflict, "still has members"):
        delete_side(table.actor(), table.rivals)
