"""Edits by hand, overrides, deletions and undo, at random among the wizard's own answers."""

import json
from contextlib import suppress
from random import Random

import pytest

from campaign.journal import changing
from campaign.services.characters import delete_character
from campaign.undo import undo, undo_with_dependents
from equipment.models import CatalogueEntry
from equipment.report import report
from equipment.results import findings_for
from equipment.services import faults, games, giving, items, power, repairs, results, using
from equipment.services.base import return_side_to_base
from equipment.settling.hook import settle_aftermath
from quartermaster.archive.reading import import_archive
from quartermaster.archive.writing import campaign_archive
from rules.errors import Refusal
from tests.cast import reloaded
from tests.equipment.settling.test_any_order import GEAR, PEOPLE, SIDES, SWITCHES, Answers, Evening, lay_out
from tests.scenes import everything, report_of

BY_HAND = [
    *({"state": state} for state in ("working", "faulty", "botched", "destroyed")),
    *({"power_left": left} for left in (0, 1, 2)),
    *({"power_lasts": lasts} for lasts in (None, 1, 5)),
    {"hindrances": ["jammed"]},
]


class Meddler(Evening):
    def __init__(self, table, seed):
        super().__init__(table, lay_out(table))
        self.random, self.entries = Random(seed), []
        self.end(Answers())
        using.tick_used(self.gm(), self.named(GEAR))

    def one(self, names):
        return self.rows[self.random.choice(names)]

    def roller(self):
        return self.table.actor(rolls=[self.random.choice([5, 5, 40, 70, 98])], override=self.now_and_then())

    def now_and_then(self):
        return self.random.random() < 0.25

    def edit(self):
        item, values = self.one(GEAR), self.random.choice(BY_HAND)
        entry = items.edit_item(self.gm(), item, values)
        assert values.items() <= vars(reloaded(item)).items(), "The settling step has overruled the GM."
        return entry

    def move(self):
        pick, gm, game = self.random.choice, self.gm(), self.game
        item, who = self.one(GEAR), self.one(PEOPLE)
        rows = [each.row for each in findings_for(self.table.viewer(), reloaded(game))]
        moves = [
            *[lambda: faults.run_fault_test(self.roller(), item)] * 4,
            *[lambda: repairs.repair_item(self.roller(), item, who)] * 5,
            *[self.edit] * 4,
            lambda: faults.settle_hindrance(gm, item, pick(["fault", "cleared"])),
            lambda: using.tick_used(gm, [item], [self.one(GEAR)]),
            lambda: games.revise_circumstances(gm, game, {pick(list(SWITCHES)): pick([True, False])}),
            lambda: games.edit_game(gm, game, {"roster": [who, self.one(PEOPLE)]}),
            lambda: giving.give_item(gm, item, self.one(PEOPLE + SIDES)),
            lambda: power.recharge_item(
                self.table.actor(override=True), item, pick(power.Source.values), who
            ),
            lambda: repairs.service_everything(gm, self.table.party),
            lambda: rows and results.correct_result(self.roller(), pick(rows)),
            lambda: rows and results.take_back_result(gm, pick(rows)),
            lambda: rows and results.let_result_stand(gm, pick(rows)),
            *[lambda: self.entries and pick([undo, undo_with_dependents])(gm, pick(self.entries))] * 3,
            lambda: self.now_and_then() and return_side_to_base(gm, self.one(SIDES)),
            lambda: self.now_and_then() and items.discard_item(gm, item),
            lambda: self.now_and_then() and delete_character(gm, who),
            lambda: self.now_and_then() and games.close_game(self.table.actor(override=True), game),
        ]
        with suppress(Refusal):
            if (entry := pick(moves)()) and entry.undoable:
                self.entries.append(entry)
                return entry
        return None

    def assert_it_is_settled(self):
        with changing(self.gm(), "check") as change:
            if game := change.game_in("maintenance"):
                settle_aftermath(change, game)
            assert change.touched() == []


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(12))
def test_every_change_leaves_the_gear_settled_can_be_undone_and_survives_an_archive(table, seed):
    CatalogueEntry.objects.all().delete()
    meddler = Meddler(table, seed)

    for _ in range(50):
        before = everything()
        if entry := meddler.move():
            meddler.assert_it_is_settled()
            if entry.kind != "undo" and meddler.now_and_then():
                after, undoing = everything(), undo(meddler.gm(), entry)
                assert everything() == before
                undo(meddler.gm(), undoing)
                assert everything() == after

    copy = import_archive(table.gm, json.loads(json.dumps(campaign_archive(table.campaign))))
    imported = {part.topic: [line.text for line in part.lines] for part in report(copy, copy.game)}
    assert imported == report_of(table, meddler.game)
