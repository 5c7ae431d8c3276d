"""Undo, against any sequence of changes."""

from contextlib import contextmanager

import pytest
from django.db import connection, transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaign.models import Entry, Game
from campaign.services.campaigns import create_side
from campaign.undo import undo, undo_back_to
from equipment.models import CatalogueEntry, Downtime, FaultTest, Item, PowerMark, RepairAttempt
from rules.systems import systems
from tests.campaign.random_play import GEAR, MOVES, RandomPlay
from tests.cast import Table
from tests.scenes import everything

pytestmark = [pytest.mark.django_db, pytest.mark.sweep]

# Each example is rolled back, so all of them can share one table.
quickly = settings(
    max_examples=3,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
seeds = st.integers(0, 2**32)


@pytest.fixture(params=systems())
def table(request):
    table = Table.lay(request.param)
    CatalogueEntry.objects.exclude(slug__in=GEAR).delete()
    kael = table.character(players=[table.player], maintenance_skill="skilled")
    vex = table.character("Vex", side=table.rivals)
    for slug in GEAR:
        table.item(kael, catalogue=slug)
    table.item(kael, "Shot", quantity=4)
    table.item(vex, catalogue="refractor-field", equipped=True)
    table.item(vex, catalogue="boltgun", state="faulty", hindrances=["jammed"])
    table.game()
    return table


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def play_at_random(table, seed, moves=25):
    play = RandomPlay(table, seed)
    return [entry for _ in range(moves) if (entry := play.attempt(play.one(*MOVES)))]


@quickly
@given(seed=seeds)
def test_undoing_one_by_one_restores_the_start_and_redoing_restores_the_end(table, seed):
    with rolled_back():
        start = everything()
        entries = play_at_random(table, seed)
        end = everything()

        undos = [undo(table.actor(), entry) for entry in reversed(entries)]
        assert everything() == start

        for entry in reversed(undos):
            undo(table.actor(), entry)
        assert everything() == end


@quickly
@given(seed=seeds)
def test_undoing_out_of_order_leaves_no_nonsense_and_going_back_still_restores_the_start(table, seed):
    with rolled_back():
        start, play = everything(), RandomPlay(table, seed)
        first = create_side(table.actor(), "Bystanders")
        entries = play_at_random(table, seed, moves=10)
        for _ in range(25):
            move = play.one(play.one(*MOVES), lambda gm, p: undo(gm, p.one(*entries[-8:])))
            if entry := play.attempt(move):
                entries.append(entry)
                assert_it_makes_sense()
        end, standing = everything(), set(Entry.objects.filter(undone=False))

        rewind = undo_back_to(table.actor(), first)
        assert everything() == start

        undo(table.actor(), rewind)
        assert everything() == end
        assert standing <= set(Entry.objects.filter(undone=False))


def assert_it_makes_sense():
    connection.check_constraints()
    assert not any(game.is_open for game in Game.objects.all()[1:])
    for aftermath, game in (
        (Downtime, "game"),
        (PowerMark, "game"),
        (FaultTest, "downtime__game"),
        (RepairAttempt, "downtime__game"),
    ):
        assert not aftermath.objects.filter(**{f"{game}__status": "playing"}).exists()
    items = Item.objects.in_bulk()
    for item in items.values():
        assert (item.power_left or 0) <= (item.power_lasts or 0)
        assert not item.used or item.used_in.is_open
        outwards = [item]
        while outer := items.get(outwards[-1].container_id):
            assert outer not in outwards
            assert (outer.character_id, outer.side_id) == (item.character_id, item.side_id)
            outwards.append(outer)
