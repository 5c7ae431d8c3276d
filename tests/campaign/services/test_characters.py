from django.core.exceptions import PermissionDenied

from campaign.errors import Conflict
from campaign.services.characters import adjust_counter, claim_character, create_character, edit_character
from campaign.services.conditions import add_condition
from tests.cast import Table, reloaded
from tests.scenes import blamed_on, refused


def test_a_players_new_character_is_theirs_and_on_their_side(table):
    create_character(table.actor(table.rival), {"name": "Vex"})

    assert table.viewer(table.rival).played_ids == {table.rivals.characters.get().id}


def test_stats_are_merged_by_key(table):
    kael = table.character(stats={"ws": 70})

    edit_character(table.actor(), kael, {"stats": {"bs": 65}})

    assert [reloaded(kael).stats[stat] for stat in ("ws", "bs", "s")] == [70, 65, 50]


def test_a_character_goes_to_the_first_on_their_side_to_claim_them(table):
    kael = table.character()
    with refused(PermissionDenied):
        claim_character(table.actor(table.rival), kael)

    claim_character(table.actor(table.player), kael)

    with refused(Conflict, "already plays"):
        claim_character(table.actor(table.companion), kael)


def test_the_gm_can_give_a_character_several_players(table):
    kael = table.character(players=[table.rival])

    edit_character(
        table.actor(), kael, {"players": [table.member(table.player), table.member(table.companion)]}
    )

    assert {control.member.user for control in kael.controls.all()} == {table.player, table.companion}


def test_money_changes_by_amounts_and_cannot_go_below_nothing(db):
    table = Table.lay("dark_heresy")
    kael = table.character(stats={"money": 10})

    assert adjust_counter(table.actor(), kael, "money", -7).result == {"total": 3}
    with blamed_on("amount"):
        adjust_counter(table.actor(), kael, "money", -7)


def test_a_condition_is_held_once_however_it_is_spelled(table):
    kael = table.character()
    add_condition(table.actor(), kael, {"name": "on fire"})

    with refused(Conflict, "already on fire"):
        add_condition(table.actor(), kael, {"name": " On  Fire"})
