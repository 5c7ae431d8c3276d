from campaign.services.characters import delete_character, edit_character
from campaign.undo import undo
from equipment.services.faults import run_fault_test
from equipment.services.games import close_game, edit_game, revise_circumstances
from equipment.services.items import discard_item
from equipment.services.repairs import repair_item
from tests.scenes import play, report_of


def breakdown(table, item):
    game = play(table, item)
    run_fault_test(table.actor(rolls=[7]), item)
    close_game(table.actor(), game)
    return game


def test_the_report_outlasts_the_gear_and_people_that_it_names(table, kael, plasma):
    game = breakdown(table, plasma)

    discard_item(table.actor(), plasma)
    delete_character(table.actor(), kael)

    assert report_of(table, game, table.companion) == {
        "circumstances": ["The party: fault tests apply, nowhere to recharge."],
        "faults": ["Kael’s Plasma pistol: rolled 7 against 25%: it breaks down."],
        "power": ["Kael’s Plasma pistol: power for 2 of 3 games."],
        "outstanding": ["Kael’s Plasma pistol is faulty."],
    }


def test_an_undone_roll_leaves_the_report_and_returns_with_a_redo(table, plasma):
    game = play(table, plasma)

    undone = undo(table.actor(), run_fault_test(table.actor(rolls=[7]), plasma))
    assert "faults" not in report_of(table, game)

    undo(table.actor(), undone)
    assert len(report_of(table, game)["faults"]) == 1


def test_only_the_last_word_on_circumstances_and_power_stands(table, plasma):
    game = play(table, plasma)

    revise_circumstances(table.actor(), game, {"recharge": True})

    assert report_of(table, game) == {
        "circumstances": ["The party: fault tests apply, recharging facilities at hand."],
        "power": ["Kael’s Plasma pistol: power for 3 of 3 games."],
    }


def test_a_side_added_to_the_roster_late_gets_its_report(table, kael, vex):
    game = play(table, roster=[kael])

    edit_game(table.actor(), game, {"roster": [kael, vex]})

    assert "circumstances" in report_of(table, game, table.rival)


def test_a_late_repair_joins_the_filed_report_and_is_no_longer_outstanding(table, kael, plasma, toolkit):
    game = breakdown(table, plasma)

    repair_item(table.actor(rolls=[35]), plasma, kael)

    filed = report_of(table, game)
    assert filed["repairs"] == [
        "Kael on their Plasma pistol: Sagacity 60 − 25 unskilled = 35; rolled 35: fixed."
    ]
    assert "outstanding" not in filed


def test_a_death_between_games_is_not_the_last_games_casualty(table, kael, plasma):
    game = breakdown(table, plasma)

    edit_character(table.actor(), kael, {"status": "dead"})

    assert "casualties" not in report_of(table, game)
