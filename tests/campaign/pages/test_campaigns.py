import pytest

from tests.cast import Table, reloaded
from tests.visitor import GAMES, Visitor, nothing_changes

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("game", GAMES)
def test_settings_are_saved_and_saving_them_again_changes_nothing(game):
    table = Table.lay(game)
    gm = Visitor(table.gm)

    gm.open("edit-campaign", table.campaign).save({"settings.power_drain": "every_game"}, notes="One\r\nTwo")

    assert reloaded(table.campaign).rules.settings["power_drain"] == "every_game"
    assert reloaded(table.campaign).notes == "One\nTwo"
    with nothing_changes():
        assert "Nothing changed" in gm.open("edit-campaign", table.campaign).save().text


def test_a_side_is_added_renamed_and_removed(table):
    gm = Visitor(table.gm)

    gm.open("create-side", table.campaign).save(name="Cultists")
    side = table.campaign.sides.get(name="Cultists")
    gm.open("edit-side", side).save(name="The Pale Throng")
    assert reloaded(side).name == "The Pale Throng"
    gm.press("delete-side", side)
    assert table.campaign.sides.count() == 2


def test_two_sides_cannot_share_a_name(table):
    with nothing_changes():
        answer = Visitor(table.gm).open("create-side", table.campaign).submit(name="rivals")

    assert answer.errors == {"name": "Another side has that name."}
