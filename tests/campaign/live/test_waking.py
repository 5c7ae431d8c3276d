import pytest

from campaign.models import Member
from campaign.services.characters import delete_character, edit_character
from campaign.undo import undo
from campaign.viewer import members_hearing
from equipment.services.health import Recovery, deal_damage, recover
from equipment.services.items import add_item
from tests.quartermaster.rivalry import streams

EVERYBODY = {"gm", "player", "companion", "rival"}


def woken(entry):
    members = Member.objects.filter(id__in=members_hearing(entry.campaign, frozenset(entry.woken)))
    return {member.user.username for member in members}


def test_new_gear_wakes_its_own_side_and_whoever_plays_its_owner(table):
    spy = table.character(side=table.rivals, players=[table.player])

    assert woken(add_item(table.actor(), spy, {"name": "Knife"})) == {"gm", "rival", "player"}


def test_nothing_about_someone_hidden_wakes_a_player(table):
    lurker = table.character(hidden=True, players=[table.player])

    assert woken(deal_damage(table.actor(), lurker, 30)) == {"gm"}
    assert woken(edit_character(table.actor(), lurker, {"name": "Unseen"})) == {"gm"}
    assert woken(delete_character(table.actor(), lurker)) == {"gm"}


def test_gm_notes_wake_no_player(table):
    assert woken(edit_character(table.actor(), table.character(), {"gm_notes": "A traitor"})) == {"gm"}


@pytest.mark.parametrize("values", [{"name": "Kael the Bold"}, {"hidden": True}])
def test_what_shows_on_every_screen_wakes_everybody_and_so_does_its_undo(table, values):
    entry = edit_character(table.actor(), table.character(), values)

    assert woken(entry) == woken(undo(table.actor(), entry)) == EVERYBODY


def test_rivals_are_woken_only_when_they_could_see_the_difference(table):
    kael = table.character()
    deal_damage(table.actor(), kael, 2)

    assert woken(deal_damage(table.actor(), kael, 1)) == EVERYBODY - {"rival"}
    assert (
        woken(recover(table.actor(), [Recovery(kael, {table.campaign.rules.tracks[0].key: 3})])) == EVERYBODY
    )


def test_an_undo_wakes_those_who_can_see_the_character_today(table):
    lurker = table.character(hidden=True)
    renamed = edit_character(table.actor(), lurker, {"name": "Unseen"})
    edit_character(table.actor(), lurker, {"hidden": False})
    promoted = edit_character(table.actor(), lurker, {"role": "Captain"})
    noted = edit_character(table.actor(), lurker, {"gm_notes": "A traitor"})
    edit_character(table.actor(), lurker, {"side": table.rivals})

    assert woken(undo(table.actor(), noted)) == {"gm"}
    assert "rival" in woken(undo(table.actor(), promoted))
    assert woken(undo(table.actor(), renamed)) == EVERYBODY


def test_undoing_a_hand_over_wakes_the_player_who_loses_the_character(table):
    handed_over = edit_character(table.actor(), table.character(), {"players": [table.member(table.rival)]})

    with streams() as members:
        undo(table.actor(), handed_over)

    assert table.member(table.rival).id in members
