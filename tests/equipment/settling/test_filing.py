"""The report agrees with the gear, before and after it is filed."""

import pytest

from campaign.services.characters import edit_character
from campaign.undo import InTheWay, undo, undo_with_dependents
from equipment.services.faults import run_fault_test, settle_hindrance
from equipment.services.games import close_game, end_game, revise_circumstances
from equipment.services.health import weapons_to_refill
from equipment.services.items import discard_item, edit_item
from equipment.services.power import recharge_item
from equipment.services.repairs import repair_item, service_everything
from equipment.services.using import spend_from
from tests.cast import reloaded
from tests.scenes import play, play_out, refused, report_of, sheet_of, waiting


def test_a_gun_that_was_destroyed_is_a_loss_and_needs_no_power_or_ammunition(table, kael, plasma):
    game = table.game()
    spend_from(table.actor(), plasma, 1)
    edit_item(table.actor(), plasma, {"state": "destroyed"})
    end_game(table.actor(), game)

    assert report_of(table, game) == {
        "circumstances": ["The party: fault tests apply, nowhere to recharge."],
        "loot": ["Kael’s Plasma pistol is destroyed."],
    }
    assert (weapons_to_refill(sheet_of(kael)), waiting(game)) == ([], [])


def test_a_loss_outlasts_the_wreck_and_is_kept_from_rivals(table, plasma):
    game = play(table)
    edit_item(table.actor(), plasma, {"state": "destroyed"})

    discard_item(table.actor(), plasma)
    close_game(table.actor(), game)

    assert report_of(table, game, table.companion)["loot"] == ["Kael’s Plasma pistol is destroyed."]
    assert "loot" not in report_of(table, game, table.rival)


def test_an_old_wreck_or_a_mistaken_one_is_no_loss(table, plasma, flamer):
    edit_item(table.actor(), plasma, {"state": "destroyed"})
    game = play(table)

    for state in ("destroyed", "working"):
        edit_item(table.actor(), flamer, {"state": state})

    assert "loot" not in report_of(table, game)


@pytest.mark.parametrize(
    ("hindrances", "topic", "words"),
    [
        (["jammed"], "faults", "The jam in Kael’s Lasgun is cleared."),
        (["malfunctioning"], "faults", "The malfunction in Kael’s Lasgun is cleared."),
        (["dropped"], "loot", "Kael’s Lasgun is recovered."),
        (["dropped", "jammed"], "loot", "Kael’s Lasgun is recovered, and its jam is cleared."),
    ],
)
def test_the_report_says_what_was_cleared(table, kael, hindrances, topic, words):
    lasgun = table.item(kael, catalogue="lasgun", hindrances=hindrances)
    game = play(table)

    assert str(settle_hindrance(table.actor(), lasgun, "cleared")) == words
    assert report_of(table, game)[topic] == [words]


def test_someone_marked_dead_by_mistake_is_no_casualty_but_a_rescue_is_news(table, kael, mira):
    edit_character(table.actor(), mira, {"status": "captured"})
    game = play(table)

    for character, status in ((kael, "dead"), (kael, "active"), (mira, "active")):
        edit_character(table.actor(), character, {"status": status})

    assert report_of(table, game)["casualties"] == ["Mira is back in action."]


def test_what_is_out_of_action_follows_the_gear_until_the_next_game(table, kael, toolkit):
    flamer = table.item(kael, catalogue="flamer", power_left=1)
    boltgun = table.item(kael, catalogue="boltgun", state="faulty")
    game = play_out(table, flamer)
    assert len(report_of(table, game)["outstanding"]) == 2

    revise_circumstances(table.actor(), game, {"recharge": True})
    recharge_item(table.actor(), flamer, "facilities")
    repair_item(table.actor(rolls=[98]), boltgun, kael)
    filed = report_of(table, game)
    assert filed["outstanding"] == ["Kael’s Boltgun is botched."]
    assert filed["power"] == ["Kael’s Flamer: power for 2 of 2 games."]

    table.game()
    service_everything(table.actor(), table.party)
    assert report_of(table, game) == filed


def test_an_undone_repair_is_out_of_action_again(table, kael, toolkit):
    boltgun = table.item(kael, catalogue="boltgun", state="faulty")
    game = play_out(table)

    undo(table.actor(), repair_item(table.actor(rolls=[10]), boltgun, kael))

    assert report_of(table, game)["outstanding"] == ["Kael’s Boltgun is faulty."]


@pytest.mark.parametrize("die", [5, 50])
def test_after_filing_a_die_is_undone_only_with_the_filing_and_then_offered_again(table, flamer, die):
    game = play(table, flamer)
    test = run_fault_test(table.actor(rolls=[die]), flamer)
    close_game(table.actor(), game)

    with refused(InTheWay, "is filed"):
        undo(table.actor(), test)
    undo_with_dependents(table.actor(), test)

    assert (waiting(game), reloaded(flamer).state) == ([flamer], "working")


def test_a_filing_is_not_redone_over_what_the_wizard_has_done_since(table, kael, toolkit):
    boltgun = table.item(kael, catalogue="boltgun", state="faulty")
    reopening = undo(table.actor(), close_game(table.actor(), play(table)))
    repair_item(table.actor(rolls=[10]), boltgun, kael)

    with refused(InTheWay):
        undo(table.actor(), reopening)
