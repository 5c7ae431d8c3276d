import pytest

from equipment.services.faults import run_fault_test
from tests.campaign.api.client import Api
from tests.cast import Table
from tests.visitor import GAMES, Visitor, address


@pytest.mark.parametrize("game", GAMES)
def test_a_player_reads_the_rules_from_the_masthead_with_their_marks_and_credits(db, game):
    table = Table.lay(game)

    book = Visitor(table.player).visit("dashboard", table.campaign).follow("Rules")

    assert 'id="fault_tests"' in book.html
    assert book.links["Fault tests"] == "#fault_tests"
    assert "Ruling Fitted cybernetics weigh nothing." in book.text
    assert "ijhawkes" in book.text


def test_a_search_leaves_only_the_rules_that_match(table):
    book = Visitor(table.player).go(address("reference", table.campaign) + "?search=ijhawkes")

    assert "1 rule mentions “ijhawkes”" in book.text
    assert "Fault tests" not in book.text


def test_a_search_shows_a_highlighted_excerpt_that_links_to_the_whole_rule(table):
    book = Visitor(table.player).go(address("reference", table.campaign) + "?search=makeshift")

    assert "<mark>makeshift</mark> source" in book.html
    assert "Improvising never lowers" not in book.text
    assert "Improvising never lowers" in book.follow("Power").text


def test_the_book_the_dialog_and_the_api_all_follow_the_campaign_s_setting(db):
    table = Table.lay(power_drain="every_game")
    player = Visitor(table.player)

    [over_the_api] = Api(table.player).list(f"campaigns/{table.campaign.id}/rules/?search=improvising lowers")

    pages = player.visit("reference", table.campaign), player.open("rule", table.campaign, "power")
    for text in (over_the_api["text"], *(page.text for page in pages)):
        assert "after every game that its holder takes part in" in text


def test_a_search_that_finds_nothing_says_so_as_text(table):
    book = Visitor(table.player).go(address("reference", table.campaign) + "?search=<b>squig")

    assert "No rules mention “<b>squig”" in book.text


def test_everyone_sees_the_campaign_s_setting_and_only_a_gm_is_offered_a_change(db):
    table = Table.lay(skilled_attempts="each_companion")

    gms, players = (
        Visitor(user).open("rule", table.campaign, "skilled_repairs") for user in (table.gm, table.player)
    )

    assert "One for each companion" in players.text
    assert "Change" not in players.links
    assert gms.links["Change"] == address("edit-campaign", table.campaign)


def test_another_game_s_rule_is_not_found(table):
    assert Visitor(table.gm).open("rule", table.campaign, "mobs").status == 404


def test_a_fault_test_in_the_log_opens_its_rule_in_the_dialog(table):
    boltgun = table.item(table.character(), "Boltgun", fault_chance=15)
    run_fault_test(table.actor(rolls=[50], override=True), boltgun)

    log = Visitor(table.gm).visit("log", table.campaign)

    assert f'hx-get="{address("rule", table.campaign, "fault_tests")}"' in log.html


def test_an_action_s_form_opens_its_rule_in_a_new_tab(table):
    form = Visitor(table.gm).open("action", table.character(), "test")

    assert f'href="{address("reference", table.campaign)}#tests" target="_blank"' in form.html


def test_a_toast_s_working_links_to_its_rule(table):
    form = Visitor(table.gm).open("action", table.character(), "test")

    toast = form.save(stat="ws", roll="app")

    assert f'hx-get="{address("rule", table.campaign, "tests")}"' in toast.html
