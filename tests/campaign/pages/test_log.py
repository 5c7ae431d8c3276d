import pytest

from campaign.pages.log import PAGE_SIZE
from campaign.services.characters import adjust_counter
from tests.cast import Table, reloaded
from tests.visitor import Visitor, address, nothing_changes


def test_older_entries_are_a_page_further_on(table):
    kael = table.character()
    for _ in range(PAGE_SIZE):
        adjust_counter(table.actor(), kael, "experience", 1)
    gm = Visitor(table.gm)

    newest = gm.visit("log", table.campaign)
    older = gm.go(newest.path + newest.links["Older"])

    assert newest.text.count("experience +1") == PAGE_SIZE
    assert "Kael joins" not in newest.text
    assert "Kael joins" in older.text
    assert "experience +1" not in older.text


@pytest.mark.parametrize("junk", ["nonsense", "%00", "%ff"])
def test_a_place_in_the_log_that_does_not_exist_is_not_found(table, junk):
    assert Visitor(table.gm).go(f"{address('log', table.campaign)}?before={junk}").status == 404


def test_another_campaigns_entry_is_no_place_in_this_log(table):
    elsewhere = Table.lay().campaign.entries.first()

    assert Visitor(table.gm).go(f"{address('log', table.campaign)}?before={elsewhere.id}").status == 404


def test_when_a_later_change_is_in_the_way_only_a_gm_is_offered_a_rewind(table):
    kael = table.character(players=[table.player])
    first = adjust_counter(table.actor(table.player), kael, "experience", 5)
    adjust_counter(table.actor(), kael, "experience", 7)

    with nothing_changes():
        for_player, for_gm = (Visitor(user).press("undo", first) for user in (table.player, table.gm))
    assert (for_player.status, for_gm.status) == (409, 409)
    assert "back to here" not in for_player.text
    assert "back to here" in for_gm.text
    for_gm.save(rewind="1")

    assert reloaded(kael).experience == 0
