import pytest

from tests.visitor import GAMES, Visitor, nothing_changes


@pytest.mark.parametrize("game", GAMES)
def test_a_campaign_that_is_started_twice_by_a_double_click_exists_once(table, game):
    form = Visitor(table.outsider).visit("create-campaign")

    first, second = (form.submit(name="The Salt Road", system=game) for _ in range(2))

    campaign = table.outsider.memberships.get().campaign
    assert campaign.system == game
    assert first.response.url == second.response.url == campaign.get_absolute_url()


def test_a_campaign_needs_a_name_and_a_known_game(table):
    with nothing_changes():
        answer = Visitor(table.outsider).visit("create-campaign").submit(name="\0", system="chess")

    assert set(answer.errors) == {"name", "system"}
