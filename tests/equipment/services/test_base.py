import pytest

from campaign.errors import Conflict
from campaign.undo import undo
from equipment.services.base import return_side_to_base
from equipment.services.games import close_game, return_to_base
from equipment.services.health import deal_damage
from tests.campaign.api.client import Api
from tests.cast import reloaded
from tests.scenes import everything, log_of, play, refused, report_of, waiting
from tests.visitor import Visitor


@pytest.fixture
def worn(table, kael, vex):
    """Kael's and Vex's: botched, and flat."""
    for character in (kael, vex):
        deal_damage(table.actor(), character, 5)
    return [table.item(each, catalogue="flamer", state="botched", power_left=0) for each in (kael, vex)]


def condition(item):
    item = reloaded(item)
    return item.state, item.power_left, item.character.health


@pytest.mark.parametrize("when", ["before any game", "in the wizard", "having sat out", "after filing"])
def test_one_side_goes_back_to_base_at_any_time_between_games(table, vex, worn, when):
    if when != "before any game":
        game = play(table, roster=[vex] if when == "having sat out" else None)
    if when == "after filing":
        close_game(table.actor(), game)
    before = everything()

    told = Api(table.gm).post(f"sides/{table.party.id}/return-to-base/")

    assert list(map(condition, worn)) == [("working", 2, {}), ("botched", 0, {"injury": 5})]
    assert told["summary"] == (
        "Back at base: The party. 1 item recharged, 1 item serviced, 1 character healed or resupplied."
    )
    undo(table.actor(), table.campaign.entries.get(id=told["id"]))
    assert everything() == before


def test_the_filed_report_follows_a_side_back_to_base(table, worn):
    close_game(table.actor(), game := play(table))

    Visitor(table.gm).open("side-at-base", table.campaign).save(side=table.party.id)

    assert report_of(table, game)["outstanding"] == ["Vex’s Flamer is botched."]


def test_a_side_at_base_has_no_tests_waiting(table, plasma):
    game = play(table, plasma)

    return_side_to_base(table.actor(), table.party)

    assert (waiting(game), reloaded(plasma).power_left) == ([], 3)


def test_it_says_so_when_there_was_nothing_to_do(table, plasma):
    assert "Nothing needed" in str(return_side_to_base(table.actor(), table.party))


def test_its_counts_do_not_give_a_hidden_companion_away(table, kael):
    deal_damage(table.actor(), table.character("Mole", hidden=True), 5)

    return_side_to_base(table.actor(), table.party)

    assert log_of(table, table.player)[0].summary == "Back at base: The party."


def test_nobody_goes_home_in_the_middle_of_a_game(table, kael):
    table.game()

    with refused(Conflict, "being played"):
        return_side_to_base(table.actor(), table.party)


def test_a_game_that_nobody_played_claims_no_recovery(table, worn):
    closing = return_to_base(table.actor(), table.game(roster=[]))

    assert "nothing is recharged, serviced or healed" in str(closing)
