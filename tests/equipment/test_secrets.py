"""What each player can learn from the log, service records, reports and refusals."""

import pytest
from django.core.exceptions import PermissionDenied

from campaign.errors import Conflict
from campaign.log import record_of, tell
from campaign.services.campaigns import edit_campaign
from campaign.services.characters import delete_character, edit_character
from campaign.services.conditions import add_condition
from campaign.undo import undo, undo_back_to
from equipment.services.copies import copy_character
from equipment.services.faults import run_fault_tests
from equipment.services.games import close_game, edit_game, revise_circumstances
from equipment.services.giving import give_item
from equipment.services.health import Recovery, deal_damage, recover
from equipment.services.items import edit_item
from equipment.services.power import recharge_item
from equipment.services.repairs import repair_item
from equipment.viewer import items_for
from equipment.workshop import Workshop
from tests.scenes import blamed_on, log_of, play, refused, report_of

SECRET = "Nightshade"


def known_to(table, user):
    reports = [report_of(table, game, user) for game in table.campaign.games.all()]
    return repr((log_of(table, user), reports))


def eventful_game(table, character, kael):
    """Everything that can befall a character, next to the player's own. Returns their gun."""
    gun = table.item(character, f"{SECRET} gun", kind="weapon", fault_chance=37, power_lasts=2)
    table.item(character, catalogue="toolkit")
    game = play(table, gun, table.item(kael, catalogue="boltgun"), power_source=True)
    deal_damage(table.actor(), character, 43)
    add_condition(table.actor(), character, {"name": f"{SECRET} poisoning", "visible": False})
    run_fault_tests(table.actor(rolls=[1, 1]), game)
    repair_item(table.actor(rolls=[77]), gun, character)
    recharge_item(table.actor(override=True), gun, "improvised", character)
    recover(table.actor(), [Recovery(each, {"injury": 2}, experience=1) for each in (character, kael)])
    undo(table.actor(), edit_character(table.actor(), character, {"status": "dead", "notes": SECRET}))
    close_game(table.actor(), game)
    return gun


@pytest.mark.parametrize("side", ["party", "rivals"])
@pytest.mark.parametrize("hidden", ["from the start", "afterwards", "and then deleted"])
def test_a_hidden_character_leaves_no_trace(table, kael, side, hidden):
    spy = table.character(SECRET, side=getattr(table, side), hidden=hidden == "from the start")
    gun = eventful_game(table, spy, kael)

    edit_character(table.actor(), spy, {"hidden": True})
    if hidden == "and then deleted":
        delete_character(table.actor(), spy)

    assert SECRET in known_to(table, table.gm)
    for user in (table.player, table.rival):
        known = known_to(table, user)
        assert SECRET not in known
        assert spy.id not in known
        assert gun not in items_for(table.viewer(user))


def test_revealing_someone_does_not_reveal_what_they_did_while_hidden(table, kael):
    spy = table.character("Spy", hidden=True)
    eventful_game(table, spy, kael)

    edit_character(table.actor(), spy, {"hidden": False})

    assert [told.summary for told in log_of(table, table.player) if spy.id in repr(told)] == [
        "Spy is revealed."
    ]


def test_a_rivals_numbers_gear_and_faults_stay_on_their_side(table, kael, vex):
    gun = eventful_game(table, vex, kael)

    for secret in (SECRET, gun.id, "37%", "+43", "Sagacity", "[77]"):
        assert secret in known_to(table, table.rival)
        assert secret not in known_to(table, table.player)
    assert [told.summary for told in log_of(table, table.player) if vex.id in told.characters] == [
        "Undone: Vex is dead.",
        "Vex is dead.",
        "Vex is down.",
        "Vex joins Rivals.",
    ]


def test_secret_changes_and_their_undoing_add_nothing_to_a_players_log(table, kael):
    spy = table.character(SECRET, hidden=True)
    game = play(table)
    before = log_of(table, table.player)

    first = edit_campaign(table.actor(), {"gm_notes": SECRET})
    undo(table.actor(), edit_character(table.actor(), kael, {"gm_notes": SECRET}))
    edit_game(table.actor(), game, {"gm_notes": SECRET})
    revise_circumstances(table.actor(), game, values={"roster": [kael]})
    copy_character(table.actor(), spy)
    undo_back_to(table.actor(), first)

    assert log_of(table, table.player) == before


def test_gm_notes_edited_along_with_something_public_are_not_mentioned(table, kael):
    edit_character(table.actor(), kael, {"role": "Scout", "gm_notes": SECRET})

    assert [line.text for line in log_of(table, table.player)[0].working] == ["Role: none → Scout"]


def test_undoing_back_to_a_secret_does_not_quote_it(table, kael):
    secret = table.campaign.entries.get(mentions__subject=table.character(SECRET, hidden=True).id)
    deal_damage(table.actor(), kael, 1)

    undo_back_to(table.actor(), secret)

    assert log_of(table, table.player)[0].summary == "Undone: the latest changes"


def test_a_gift_across_sides_shows_nothing_of_its_past_or_future(table, kael, plasma, vex):
    edit_item(table.actor(), plasma, {"fault_chance": 40})
    give_item(table.actor(table.player), plasma, vex)
    edit_item(table.actor(table.rival), plasma, {"equipped": True})

    def record(user):
        viewer = table.viewer(user)
        return [told.summary for told in tell(viewer, record_of(viewer, plasma.id), about=plasma.id)]

    gift = "Vex receives Plasma pistol from Kael."
    assert record(table.rival) == ["Vex’s Plasma pistol is equipped.", gift]
    assert record(table.player) == [gift, "Kael’s Plasma pistol is edited.", "Kael gains Plasma pistol."]


def test_a_hidden_thief_or_helper_goes_unnamed(table, kael, plasma):
    spy = table.character(SECRET, hidden=True, maintenance_skill="skilled")
    edit_item(table.actor(), plasma, {"state": "faulty"})
    play(table, tools_at_hand=True, power_source=True)

    give_item(table.actor(), plasma, spy)
    give_item(table.actor(), plasma, kael)
    repair_item(table.actor(rolls=[10]), plasma, spy)
    recharge_item(table.actor(), plasma, "improvised", spy)

    assert SECRET not in known_to(table, table.player)
    assert [told.summary for told in log_of(table, table.player)[:4]] == [
        "Kael’s Plasma pistol is recharged.",
        "Someone repairs Kael’s Plasma pistol.",
        "Kael receives Plasma pistol.",
        "Kael parts with Plasma pistol.",
    ]


def test_a_hidden_companion_is_not_offered_as_a_repairer(table, plasma):
    table.character(SECRET, hidden=True, maintenance_skill="skilled")

    options = Workshop(table.viewer(table.player), [table.party.id]).options(plasma)

    assert [option.by.name for option in options] == ["Kael"]


def test_a_refusal_says_nothing_about_a_rivals_gear(table, kael, vex):
    gun = table.item(vex, SECRET, power_lasts=2)
    player = table.actor(table.player)

    with refused(PermissionDenied, "^That belongs to another side.$"):
        repair_item(player, gun, kael)
    with refused(PermissionDenied, "^That belongs to another side.$"):
        recharge_item(player, gun, "improvised", kael)


def test_a_player_cannot_give_to_someone_whom_they_do_not_know_of(table, plasma):
    spy = table.character(SECRET, hidden=True, side=table.rivals)

    with blamed_on("character"):
        give_item(table.actor(table.player), plasma, spy)
    with blamed_on("side"):
        give_item(table.actor(table.player), plasma, table.rivals)


def test_a_blocked_undo_does_not_quote_what_a_rival_did(table, plasma, vex):
    gift = give_item(table.actor(table.player), plasma, vex)
    edit_item(table.actor(table.rival), plasma, {"name": SECRET})

    with refused(Conflict, "^A later change is in the way.$"):
        undo(table.actor(table.player), gift)
