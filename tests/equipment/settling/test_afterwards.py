"""Who held what, and who was on which side, count as they were when the dice were rolled."""

import pytest

from campaign.services.characters import delete_character, edit_character
from campaign.undo import undo
from equipment.models import FaultTest
from equipment.services.faults import run_fault_test
from equipment.services.games import close_game, revise_circumstances
from equipment.services.giving import give_item
from equipment.services.items import discard_item
from equipment.services.power import recharge_item
from equipment.services.repairs import repair_item
from equipment.services.results import correct_result
from equipment.services.using import tick_used
from tests.cast import reloaded
from tests.scenes import play, report_of


def state(item):
    return reloaded(item).state


@pytest.mark.parametrize("parting", ["discard", "give"])
def test_a_botch_outlasts_the_toolkit(table, kael, vex, toolkit, faulty_gun, parting):
    game, player = play(table), table.actor(table.player)
    repair_item(table.actor(rolls=[100]), faulty_gun, kael)

    discard_item(player, toolkit) if parting == "discard" else give_item(player, toolkit, vex)
    close_game(table.actor(), game)

    assert state(faulty_gun) == "botched"


@pytest.mark.parametrize("event", ["gift", "bearer hides", "bearer is deleted", "deleted", "changes side"])
def test_a_repair_outlasts_what_happens_next(table, mira, adept, vex, faulty_gun, event):
    table.item(mira, catalogue="toolkit")
    play(table)
    repair_item(table.actor(rolls=[10]), faulty_gun, adept)

    {
        "gift": lambda: give_item(table.actor(table.player), faulty_gun, vex),
        "bearer hides": lambda: edit_character(table.actor(), mira, {"hidden": True}),
        "bearer is deleted": lambda: delete_character(table.actor(), mira),
        "deleted": lambda: delete_character(table.actor(), adept),
        "changes side": lambda: edit_character(table.actor(), adept, {"side": table.rivals}),
    }[event]()

    assert state(faulty_gun) == "working"


def test_the_work_of_someone_deleted_is_reported_and_still_needs_its_grounds(table, adept, flamer, toolkit):
    game = play(table, flamer)
    run_fault_test(table.actor(rolls=[5]), flamer)
    repair_item(table.actor(rolls=[10]), flamer, adept)

    delete_character(table.actor(), adept)
    assert report_of(table, game)["repairs"] == ["Someone repairs Kael’s Flamer."]

    tick_used(table.actor(), [], [flamer])
    assert "repairs" not in report_of(table, game)


@pytest.mark.parametrize("event", ["gift", "changes side"])
def test_a_failed_test_stays_under_the_switches_of_its_side(table, kael, vex, flamer, event):
    game = play(table, flamer, sides={table.rivals.id: {"fault_tests": False}})
    run_fault_test(table.actor(rolls=[5]), flamer)

    if event == "gift":
        give_item(table.actor(table.player), flamer, vex)
    else:
        edit_character(table.actor(), kael, {"side": table.rivals})
    assert state(flamer) == "faulty"

    revise_circumstances(table.actor(), game, {"fault_tests": False})
    assert state(flamer) == "working"


@pytest.mark.parametrize("event", ["gift", "deleted"])
def test_a_supply_outlasts_what_happens_next(table, kael, adept, vex, event):
    pistol = table.item(kael, catalogue="plasma-pistol", power_left=0)
    play(table, sides={table.party.id: {"power_source": True}})
    recharge_item(table.actor(), pistol, "improvised", adept)

    give_item(table.actor(), pistol, vex) if event == "gift" else delete_character(table.actor(), adept)

    assert reloaded(pistol).power_left == 2


def test_a_toolkit_that_turns_out_to_have_broken_mended_nothing(table, kael, faulty_gun):
    toolkit = table.item(kael, catalogue="toolkit", fault_chance=10)
    play(table, toolkit)
    run_fault_test(table.actor(rolls=[50]), toolkit)
    repair_item(table.actor(rolls=[10]), faulty_gun, kael)

    correct_result(table.actor(rolls=[5]), FaultTest.objects.get())
    assert state(faulty_gun) == "faulty"

    discard_item(table.actor(), toolkit)
    assert state(faulty_gun) == "faulty"


def test_a_toolkit_that_is_looted_late_was_there_all_along(table, kael, faulty_gun):
    cultist = table.character("Cultist", side=table.rivals, throwaway=True)
    toolkit = table.item(cultist, catalogue="toolkit")
    game = play(table, tools_at_hand=True)
    repair_item(table.actor(rolls=[10]), faulty_gun, kael)
    revise_circumstances(table.actor(), game, {"tools_at_hand": False})
    assert state(faulty_gun) == "faulty"

    give_item(table.actor(), toolkit, kael)

    assert state(faulty_gun) == "working"


def test_gear_that_is_looted_late_from_the_dead_comes_under_the_looters_switches(table, vex, kael, flamer):
    play(table, flamer, sides={table.rivals.id: {"fault_tests": False}})
    run_fault_test(table.actor(rolls=[5]), flamer)
    edit_character(table.actor(), kael, {"status": "dead"})

    give_item(table.actor(), flamer, vex)

    assert state(flamer) == "working"


@pytest.mark.parametrize(("lent", "left"), [("before", "faulty"), ("after", "working")])
def test_undoing_a_gift_corrects_only_what_was_rolled_after_it(table, kael, vex, faulty_gun, lent, left):
    toolkit = table.item(vex if lent == "before" else kael, catalogue="toolkit")
    play(table)
    if lent == "before":
        gift = give_item(table.actor(), toolkit, kael)
    repair_item(table.actor(rolls=[10]), faulty_gun, kael)
    if lent == "after":
        gift = give_item(table.actor(), toolkit, vex)

    undoing = undo(table.actor(), gift)
    assert state(faulty_gun) == left

    undo(table.actor(), undoing)
    assert state(faulty_gun) == "working"
