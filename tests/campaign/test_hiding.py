"""What a character was while hidden stays out of the players' log, however the hiding ends."""

import pytest

from campaign.log import entries_for, tell
from campaign.models import Character
from campaign.services.characters import create_character, delete_character, edit_character
from campaign.undo import undo, undo_back_to, undo_with_dependents
from campaign.viewer import Viewer
from quartermaster.archive.reading import import_archive
from quartermaster.archive.writing import campaign_archive
from tests.scenes import log_of


def read_by(table, user):
    return str(log_of(table, user))


def test_a_rename_and_a_reveal_in_one_save_withhold_the_secret_name(table):
    lurker = table.character("Daemonhost", hidden=True, role="Possessed")

    edit_character(table.actor(), lurker, {"name": "Beggar", "role": "Harmless", "hidden": False})

    for user in (table.player, table.rival):
        assert "Beggar is revealed" in read_by(table, user)
        assert "Daemonhost" not in read_by(table, user)
        assert "Possessed" not in read_by(table, user)
    assert "Daemonhost → Beggar" in read_by(table, table.gm)


def test_a_new_side_does_not_read_what_the_move_replaced(table):
    mole = table.character(role="Informer")

    edit_character(table.actor(), mole, {"role": "Recruit", "side": table.rivals})

    assert "Informer" not in read_by(table, table.rival)


@pytest.fixture(params=["deleted", "rewound", "undone with dependents"])
def removal(request, table):
    """Of someone whom the GM made in plain sight by mistake, and then hid."""
    creation = create_character(table.actor(), {"name": "Assassin"})
    assassin = Character.objects.get()
    edit_character(table.actor(), assassin, {"hidden": True})
    if request.param == "deleted":
        return delete_character(table.actor(), assassin)
    return (undo_back_to if request.param == "rewound" else undo_with_dependents)(table.actor(), creation)


def test_removing_someone_hidden_does_not_bring_back_their_lines(table, removal):
    assert "Assassin" not in read_by(table, table.player)


def test_nor_does_carrying_the_campaign_elsewhere(table, removal):
    copy = import_archive(table.outsider, campaign_archive(table.campaign)).campaign
    onlooker = Viewer(copy, is_gm=False)

    heard = str(tell(onlooker, entries_for(onlooker)))

    assert "begins" in heard
    assert "Assassin" not in heard


def test_their_lines_return_if_they_do_and_are_revealed(table, removal):
    undo(table.actor(), removal)
    assert "Assassin" not in read_by(table, table.player)

    edit_character(table.actor(), Character.objects.get(), {"hidden": False})

    assert "Assassin joins" in read_by(table, table.player)
