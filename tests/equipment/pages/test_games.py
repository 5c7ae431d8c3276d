import pytest

from tests.cast import Table
from tests.visitor import GAMES, Visitor, nothing_changes


@pytest.mark.django_db
@pytest.mark.parametrize("system", GAMES)
def test_a_game_starts_with_whoever_is_ticked_and_an_unchanged_edit_changes_nothing(system):
    table = Table.lay(system)
    kael, _ = table.character(), table.character("Mira")
    gm = Visitor(table.gm)

    gm.open("start-game", table.campaign).save(roster=[kael.id])

    game = table.campaign.games.get()
    assert (game.name, game.roster) == ("Game 1", {kael.id})
    with nothing_changes():
        gm.open("edit-game", game).save()


def test_an_impossible_date_and_another_campaigns_character_are_marked(table, kael):
    stranger = Table.lay().character()

    with nothing_changes():
        form = Visitor(table.gm).open("start-game", table.campaign)
        answer = form.submit(played_on="2025-02-30", roster=[stranger.id])

    assert set(answer.errors) == {"played_on", "roster"}


def test_a_game_played_on_paper_goes_straight_to_the_wizard(table, kael):
    assert Visitor(table.gm).press("record-game", table.campaign).onward().path.endswith("/circumstances/")
