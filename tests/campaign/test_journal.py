import pytest

from campaign.journal import changing
from campaign.services.characters import edit_character
from equipment.services.using import spend_from
from tests.cast import reloaded
from tests.scenes import log_of, refused


def test_an_entry_records_who_did_what_and_each_row_before_and_after(table):
    kael = table.character(players=[table.player])

    entry = reloaded(edit_character(table.actor(table.player), kael, {"role": "Scout"}))

    [row] = entry.rows
    assert (entry.kind, entry.user, str(entry)) == ("character.edit", table.player, "Kael is edited.")
    assert (row["id"], row["before"]["role"], row["after"]["role"]) == (kael.id, "", "Scout")


def test_an_edit_that_changes_nothing_is_not_logged(table):
    kael = table.character()
    before = log_of(table)

    entry = edit_character(table.actor(), kael, {"name": "Kael", "stats": {"ws": 50}})

    assert not entry.written
    assert (log_of(table), reloaded(kael).version) == (before, kael.version)


def test_a_failure_halfway_leaves_nothing_behind(table):
    kael = table.character()

    with refused(ZeroDivisionError), changing(table.actor(), "test") as change:
        change.update(kael, name="Halfway")
        raise ZeroDivisionError


def test_a_service_cannot_change_rows_without_saying_so(table):
    kael = table.character()

    with refused(AssertionError, "without saying so"), changing(table.actor(), "test") as change:
        change.update(kael, name="Unannounced")


@pytest.mark.parametrize(
    ("reader", "line"),
    [("gm", "Overridden by the GM: Lasgun is jammed."), ("player", "The GM overrode a rule.")],
)
def test_the_log_says_when_the_gm_overrode_a_rule(table, reader, line):
    lasgun = table.item(table.character(), catalogue="lasgun", hindrances=["jammed"])

    spend_from(table.actor(override=True), lasgun)

    assert [each.text for each in log_of(table, getattr(table, reader))[0].working] == [line]
