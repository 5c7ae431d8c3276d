from types import SimpleNamespace

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaign.log import find_entry
from campaign.models import Talent
from campaign.viewer import find_campaign, find_character, find_on_sheet, find_side
from equipment.viewer import find_item


def request(user):
    return SimpleNamespace(user=user)


def test_an_outsider_cannot_tell_that_a_campaign_exists(table):
    for user in (table.outsider, AnonymousUser()):
        with pytest.raises(Http404):
            find_campaign(request(user), table.campaign.id)


def test_a_hidden_character_does_not_exist_even_for_their_own_player(table):
    spy = table.character(hidden=True, players=[table.player])
    creation = table.campaign.entries.first()

    for find, row in ((find_character, spy), (find_item, table.item(spy, "Knife")), (find_entry, creation)):
        assert find(request(table.gm), row.id)[1] == row
        with pytest.raises(Http404):
            find(request(table.player), row.id)


def test_a_side_is_unknown_until_one_of_its_characters_is_seen(table):
    table.character(side=table.rivals, hidden=True)
    with pytest.raises(Http404):
        find_side(request(table.player), table.rivals.id)

    table.character(side=table.rivals)

    assert find_side(request(table.player), table.rivals.id)[1] == table.rivals


def test_a_sheet_is_open_to_its_side_and_closed_to_rivals(table):
    talent = Talent.objects.create(character=table.character(), name="Duellist")

    assert find_on_sheet(request(table.companion), Talent, talent.id)[1] == talent
    with pytest.raises(PermissionDenied):
        find_on_sheet(request(table.rival), Talent, talent.id)


def test_playing_a_character_on_another_side_opens_only_that_sheet(table):
    played, other = (table.character(side=table.rivals, players=each) for each in ([table.player], []))
    viewer = table.viewer(table.player)

    assert [viewer.hears(each.audience) for each in (played, other, table.rivals)] == [True, False, False]
