"""Real threads, each with its own connection."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from campaign.errors import Conflict, Stale
from campaign.models import Character, Entry, Role
from campaign.retries import once
from campaign.services.characters import edit_character
from campaign.services.members import edit_member
from campaign.undo import undo
from equipment.models import Item, RepairAttempt
from equipment.services.health import deal_damage
from equipment.services.repairs import repair_item
from rules.errors import NotAllowed, Refusal
from tests.cast import reloaded

pytestmark = pytest.mark.django_db(transaction=True)

RACERS = 5
PATIENCE = 60


def race(*calls):
    """Starts them at the same moment, and returns the result or refusal of each."""
    start = Barrier(len(calls), timeout=PATIENCE)

    def run(call):
        try:
            connection.ensure_connection()
            start.wait()
            return call()
        except Refusal as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


def kinds(results):
    return {type(result) for result in results}


def test_fifty_racing_writes_lose_nothing(table):
    kael = table.character()

    def ten_hits(actor):
        return [deal_damage(actor, kael, 1).result["taken"] for _ in range(10)]

    totals = race(*(partial(ten_hits, table.actor()) for _ in range(RACERS)))

    assert sorted(total for each in totals for total in each) == list(range(1, 51))
    assert reloaded(kael).health == {"injury": 50}
    assert Entry.objects.filter(kind="character.damage").count() == 50


def test_the_same_writes_without_the_lock_are_lost(table):
    """The control: these threads do overlap, so it is the lock that the test above proves."""
    kael = table.character()
    all_have_read = Barrier(RACERS, timeout=PATIENCE)

    def hit():
        taken = reloaded(kael).health.get("injury", 0)
        all_have_read.wait()
        Character.objects.filter(id=kael.id).update(health={"injury": taken + 1})

    race(*[hit] * RACERS)

    assert reloaded(kael).health == {"injury": 1}


def test_two_racing_repairs_cannot_share_one_attempt(table):
    kael = table.character()
    table.item(kael, catalogue="toolkit")
    guns = [table.item(kael, catalogue="boltgun", state="faulty") for _ in range(2)]

    results = race(*(partial(repair_item, table.actor(rolls=[1]), gun, kael) for gun in guns))

    assert kinds(results) == {Entry, NotAllowed}
    assert RepairAttempt.objects.count() == Item.objects.filter(state="faulty").count() == 1


def test_racing_requests_with_one_retry_key_run_once(table):
    kael, actor = table.character(), table.actor()

    answers = race(*[lambda: once(table.gm, "key", "hit", lambda: deal_damage(actor, kael, 1).id)] * RACERS)

    assert set(answers) == {Entry.objects.get(kind="character.damage").id}


def test_of_two_racing_edits_from_one_version_the_second_is_stale(table):
    kael = table.character()

    results = race(*(partial(edit_character, table.actor(), kael, {"role": r}, kael.version) for r in "AB"))

    assert kinds(results) == {Entry, Stale}


def test_two_racing_undos_undo_once(table):
    entry = deal_damage(table.actor(), table.character(), 3)

    assert kinds(race(*(partial(undo, table.actor(), entry) for _ in range(2)))) == {Entry, Conflict}


def test_two_gms_who_step_down_together_leave_one(table):
    edit_member(table.actor(), table.member(table.player), Role.GM)
    gms = (table.gm, table.player)

    race(*(partial(edit_member, table.actor(gm), table.member(gm), Role.PLAYER) for gm in gms))

    assert table.campaign.members.filter(role=Role.GM).count() == 1
