"""A player has no way round a result that is not theirs to change."""

from random import Random

import pytest
from django.core.exceptions import PermissionDenied

from campaign.journal import Actor
from campaign.undo import undo
from equipment.models import FaultTest, RepairAttempt
from equipment.services.faults import run_fault_test
from equipment.services.games import close_game, end_game, revise_circumstances
from equipment.services.items import edit_item
from equipment.services.repairs import repair_item
from equipment.services.results import correct_result, take_back_result
from equipment.services.using import tick_used, use_item
from rules.dice import Dice
from tests.cast import reloaded
from tests.scenes import play, refused


class Loaded(Random):
    def __init__(self, face):
        super().__init__()
        self.face = face

    def randint(self, low, high):
        return self.face


def app_rolls(table, face):
    return Actor(table.viewer(table.player), Dice(source=Loaded(face)))


def player(table, *dice):
    return table.actor(table.player, rolls=dice)


@pytest.mark.parametrize("when", ["game", "wizard"])
def test_they_cannot_undo_the_tick_beneath_a_roll_of_the_apps(table, flamer, when):
    game = table.game()
    if when == "game":
        tick = use_item(player(table), flamer)
    end_game(table.actor(), game)
    if when == "wizard":
        tick = tick_used(player(table), [flamer])
    run_fault_test(app_rolls(table, 5), flamer)

    with refused(PermissionDenied, "set aside a result for Flamer that is not yours to change"):
        undo(player(table), tick)


def test_they_can_undo_the_tick_beneath_their_own_die(table, flamer):
    play(table)
    tick = tick_used(player(table), [flamer])
    run_fault_test(player(table, 5), flamer)

    undo(player(table), tick)

    assert reloaded(flamer).state == "working"


def test_a_test_that_they_took_back_cannot_displace_the_apps(table, flamer):
    play(table, flamer)
    run_fault_test(player(table, 50), flamer)
    taking_back = take_back_result(player(table), FaultTest.objects.get())
    run_fault_test(app_rolls(table, 5), flamer)

    with refused(PermissionDenied, "not yours to change"):
        undo(player(table), taking_back)


def test_a_repair_that_they_took_back_cannot_displace_the_apps(table, kael, faulty_gun, toolkit):
    play(table)
    repair_item(player(table, 80), faulty_gun, kael)
    taking_back = take_back_result(player(table), RepairAttempt.objects.get())
    repair_item(app_rolls(table, 100), faulty_gun, kael)

    with refused(PermissionDenied, "not yours to change"):
        undo(player(table), taking_back)


def test_they_cannot_have_a_botch_read_again_as_a_skilled_failure(table, toolkit):
    soldier = table.character("Soldier", maintenance_skill="own_kit", players=[table.player])
    auspex = table.item(soldier, catalogue="auspex", state="faulty")
    play(table)
    repair_item(app_rolls(table, 100), auspex, soldier)

    with refused(PermissionDenied, "alter a result"):
        edit_item(player(table), auspex, {"kind": "weapon"})


def test_a_roll_of_the_apps_counts_whatever_it_sets_aside(table, kael, faulty_gun):
    toolkit = table.item(kael, catalogue="toolkit", fault_chance=10)
    play(table, toolkit)
    repair_item(table.actor(rolls=[10]), faulty_gun, kael)

    run_fault_test(app_rolls(table, 5), toolkit)

    assert (reloaded(toolkit).state, reloaded(faulty_gun).state) == ("faulty", "faulty")


def test_they_cannot_undo_a_repair_that_used_the_apps_dice_again(table, kael, faulty_gun, toolkit):
    game = play(table)
    repair_item(app_rolls(table, 100), faulty_gun, kael)
    revise_circumstances(table.actor(), game, {"time_for_repairs": False})
    close_game(table.actor(), game)
    revise_circumstances(table.actor(), game, {"time_for_repairs": True})
    again = repair_item(player(table), faulty_gun, kael)

    with refused(PermissionDenied, "dice that you did not roll"):
        undo(player(table), again)


def test_a_die_that_the_gm_has_corrected_is_the_gms(table, flamer):
    play(table, flamer)
    run_fault_test(player(table, 50), flamer)
    correct_result(table.actor(rolls=[5]), FaultTest.objects.get())

    with refused(PermissionDenied, "only their own"):
        correct_result(player(table, 50), FaultTest.objects.get())


def test_a_die_for_the_stash_belongs_to_whoever_typed_it(table, kael, mira):
    flamer = table.item(table.party, catalogue="flamer")
    play(table, flamer)
    run_fault_test(player(table, 5), flamer)

    with refused(PermissionDenied, "only their own"):
        correct_result(table.actor(table.companion, rolls=[50]), FaultTest.objects.get())
    correct_result(player(table, 50), FaultTest.objects.get())

    assert reloaded(flamer).state == "working"
