from datetime import datetime

import pytest
from django.db import connection

from campaign.guards import Unrecorded
from campaign.journal import changing, service
from campaign.models import Character
from campaign.services.characters import edit_character
from equipment.services.using import spend_from
from tests.cast import reloaded
from tests.equipment.spreadsheets.sheets import send
from tests.scenes import log_of, refused


def test_an_entry_records_who_did_what_and_each_row_before_and_after(table):
    kael = table.character(players=[table.player])

    entry = reloaded(edit_character(table.actor(table.player), kael, {"role": "Scout"}))

    [row] = entry.rows
    assert (entry.kind, entry.user, str(entry)) == ("character.edit", table.player, "Kael is edited.")
    assert (row["id"], row["before"]["role"], row["after"]["role"]) == (kael.id, "", "Scout")


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL does not store JSON as text")
def test_rows_are_stored_without_spaces_but_for_those_that_were_typed(table):
    entry = edit_character(table.actor(), table.character(), {"role": "Scout: first, last"})

    with connection.cursor() as cursor:
        [stored] = cursor.execute('SELECT "rows" FROM campaign_entry WHERE id = %s', [entry.id]).fetchone()

    assert '"role":"Scout: first, last"' in stored
    assert stored.count(" ") == 2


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


def test_one_reason_that_is_overridden_twice_is_said_once(table):
    with changing(table.actor(override=True), "test") as change:
        change.forbid("It is not their turn.")
        change.forbid("It is not their turn.")
        change.tell("It happens.")

    said = [line["text"] for line in change.entry.working]
    assert said == ["Overridden by the GM: It is not their turn.", "The GM overrode a rule."]


@pytest.mark.parametrize(
    ("reader", "line"),
    [("gm", "Overridden by the GM: Lasgun is jammed."), ("player", "The GM overrode a rule.")],
)
def test_the_log_says_when_the_gm_overrode_a_rule(table, reader, line):
    lasgun = table.item(table.character(), catalogue="lasgun", hindrances=["jammed"])

    spend_from(table.actor(override=True), lasgun)

    assert [each.text for each in log_of(table, getattr(table, reader))[0].working] == [line]


def in_place_then_updated(change, kael):
    kael.stats["ws"] = 99
    change.update(kael, stats=kael.stats)


def in_place_and_forgotten(change, kael):
    kael.role = "Scout"


@pytest.mark.parametrize(
    "misuse",
    [
        in_place_then_updated,
        in_place_and_forgotten,
        lambda change, kael: kael.save(),
        lambda change, kael: kael.delete(),
        lambda change, kael: Character.objects.update(role="Scout"),
        lambda change, kael: kael.talents.create(name="Hardy"),
    ],
)
def test_a_write_that_would_leave_no_snapshot_fails_loudly(table, misuse):
    kael = table.character()

    @service("character.edit")
    def careless(change, character):
        misuse(change, character)
        change.tell("Kael is edited.")

    with refused(Unrecorded):
        careless(table.actor(), kael)


class TestWithAClockThatStandsStill:
    @pytest.fixture(autouse=True)
    def stopped(self, table, monkeypatch):
        class Stopped(datetime):
            @classmethod
            def now(cls, tz=None):
                return datetime(2020, 1, 1, tzinfo=tz)

        monkeypatch.setattr("django.utils.timezone.datetime", Stopped)

    def test_rows_are_listed_in_the_order_in_which_they_were_made(self, table):
        names = [f"Cultist {number}" for number in range(12)]
        for name in names[:4]:
            table.character(name)
        send(table, "\n".join(["Name", *names[4:]]), "characters")

        assert [each.name for each in table.campaign.characters.all()] == names

    def test_the_first_of_several_namesakes_is_the_oldest(self, table):
        cultists = [table.character("Cultist") for _ in range(12)]

        send(table, "Holder,Name\nCultist #1,Knife", "items")

        assert table.campaign.items.get().character == cultists[0]
