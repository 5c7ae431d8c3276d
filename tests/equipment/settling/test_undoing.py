"""What follows from other rows is worked out again after an undo, and does not stand in its way."""

from campaign.models import Entry
from campaign.services.characters import edit_character
from campaign.undo import InTheWay, undo
from equipment.models import Item
from equipment.services.faults import run_fault_test
from equipment.services.games import close_game, revise_circumstances
from equipment.services.items import edit_item
from equipment.services.repairs import service_everything
from equipment.services.using import tick_used
from tests.cast import reloaded
from tests.scenes import play, play_out, refused, report_of, waiting


def test_a_rename_does_not_block_the_undoing_of_a_fault(table, kael, flamer):
    game = play_out(table)
    fault = edit_item(table.actor(), flamer, {"state": "faulty"})
    edit_character(table.actor(), kael, {"name": "Kale"})

    undo(table.actor(), fault)

    assert (reloaded(flamer).state, "outstanding" in report_of(table, game)) == ("working", False)


def test_a_service_does_not_block_the_undoing_of_a_rename(table, kael, faulty_gun):
    game = play_out(table)
    rename = edit_character(table.actor(), kael, {"name": "Kale"})
    service_everything(table.actor(), table.party)

    undo(table.actor(), rename)

    assert (reloaded(kael).name, "outstanding" in report_of(table, game)) == ("Kael", False)


def test_an_item_whose_adding_is_undone_is_not_out_of_action(table, kael):
    game = play_out(table)
    table.item(kael, catalogue="boltgun", state="faulty")
    adding = Entry.objects.first()
    edit_character(table.actor(), kael, {"name": "Kale"})

    undo(table.actor(), adding)

    assert "outstanding" not in report_of(table, game)


def test_a_switch_does_not_block_the_undoing_of_a_tick(table, flamer):
    game = play(table)
    tick = tick_used(table.actor(), [flamer])
    switch = revise_circumstances(table.actor(), game, {"recharge": True})

    undoing = undo(table.actor(), tick)
    undo(table.actor(), switch)
    assert (reloaded(flamer).used, reloaded(flamer).power_left) == (False, 2)

    undo(table.actor(), undoing)
    assert (reloaded(flamer).used, reloaded(flamer).power_left) == (True, 1)


def test_a_switch_does_not_block_the_undoing_of_loot(table):
    game = play(table)
    table.item(table.party, catalogue="flamer")
    loot = Entry.objects.first()
    revise_circumstances(table.actor(), game, {"recharge": True})

    undo(table.actor(), loot)

    assert not Item.objects.exists()


def test_a_test_that_has_been_set_aside_can_be_undone(table, flamer):
    game = play(table, flamer)
    test = run_fault_test(table.actor(rolls=[5]), flamer)
    revise_circumstances(table.actor(), game, {"fault_tests": False})

    undo(table.actor(), test)
    revise_circumstances(table.actor(), game, {"fault_tests": True})

    assert (reloaded(flamer).state, waiting(game)) == ("working", [flamer])


def test_a_filed_report_still_guards_what_was_worked_out_for_it(table, flamer):
    game = play(table, flamer)
    run_fault_test(table.actor(rolls=[30]), flamer)
    chance = edit_item(table.actor(), flamer, {"fault_chance": 30})
    close_game(table.actor(), game)

    with refused(InTheWay, "is filed"):
        undo(table.actor(), chance)
