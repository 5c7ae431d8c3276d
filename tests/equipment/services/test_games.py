import pytest

from campaign.errors import Conflict
from campaign.models import GameStatus
from campaign.services.conditions import add_condition
from equipment.aftermath import latest_downtimes
from equipment.services.games import close_game, edit_game, end_game, return_to_base, revise_circumstances
from equipment.services.health import deal_damage
from equipment.services.using import spend_from
from rules.errors import NotAllowed
from tests.cast import Table, reloaded
from tests.scenes import play, play_out, refused, sheet_of, waiting


def test_the_roster_is_every_active_character_and_anyone_made_during_the_game(table, kael):
    table.character("Old Tam", status="retired")
    game = table.game()
    newcomer = table.character("Newcomer")

    assert game.roster == {kael.id, newcomer.id}


def test_a_name_given_twice_is_on_the_roster_once(table, kael, mira):
    assert table.game(roster=[kael, kael]).roster == {kael.id}


def test_one_game_is_open_at_a_time(table):
    play(table)

    with refused(Conflict, "still open"):
        table.game()


def test_a_game_ends_once_and_closes_once(table, plasma):
    game = play(table, plasma, fault_tests=False)
    with refused(Conflict, "already ended"):
        end_game(table.actor(), game)

    close_game(table.actor(), game)
    with refused(Conflict, "already closed"):
        close_game(table.actor(), game)


def test_a_game_does_not_close_over_waiting_tests_unless_the_gm_insists(table, plasma):
    game = play(table, plasma)
    with refused(NotAllowed, "1 fault test is still waiting"):
        close_game(table.actor(), game)

    close_game(table.actor(override=True), game)

    assert reloaded(game).status == GameStatus.CLOSED


def test_used_marks_do_not_carry_into_the_next_game(table, plasma):
    play_out(table, plasma)

    assert waiting(play(table)) == []


def test_a_side_keeps_its_circumstances_through_a_game_that_it_missed(table, kael, vex):
    play_out(table, power_source=True)
    play_out(table, roster=[vex])

    latest = latest_downtimes(table.campaign)

    assert (latest[table.party.id].power_source, latest[table.rivals.id].power_source) == (True, False)


def test_the_past_cannot_be_revised(table, kael, mira):
    game = play_out(table)
    with refused(Conflict, "roster stands"):
        edit_game(table.actor(), game, {"roster": [kael]})

    table.game()
    with refused(Conflict, "only between"):
        revise_circumstances(table.actor(), game, {"recharge": True})


@pytest.mark.parametrize("ended_first", [False, True])
def test_back_at_base_everything_is_put_right_in_one_step(table, kael, plasma, ended_first):
    boltgun = table.item(kael, catalogue="boltgun", state="botched")
    game = table.game()
    spend_from(table.actor(), plasma, 2)
    deal_damage(table.actor(), kael, 40)
    add_condition(table.actor(), kael, {"name": "prone"})
    if ended_first:
        end_game(table.actor(), game)

    return_to_base(table.actor(), game)

    assert reloaded(game).status == GameStatus.CLOSED
    assert (reloaded(plasma).power_left, reloaded(plasma).charges_left) == (3, plasma.charges)
    assert reloaded(boltgun).state == "working"
    assert (reloaded(kael).health, sheet_of(kael).conditions) == ({}, [])


def test_fate_renews_when_a_game_starts_but_wounds_do_not(db):
    table = Table.lay("dark_heresy")
    acolyte = table.character(stats={"fate": 3})
    deal_damage(table.actor(), acolyte, 2, "fate")
    deal_damage(table.actor(), acolyte, 4)

    table.game()

    assert reloaded(acolyte).health == {"wounds": 4}
