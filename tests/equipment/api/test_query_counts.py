import pytest

from campaign.models import Member, User
from campaign.services.conditions import add_condition
from campaign.services.talents import add_talent
from equipment.services.campaigns import create_campaign
from equipment.services.games import end_game, return_to_base
from equipment.services.using import use_item
from tests.campaign.api.client import Api

LISTS = ("characters", "items", "games", "log", "members", "sides", "catalogue")


def play_a_game(table, kael):
    """Adds more of everything that is listed, and leaves a game in maintenance."""
    gm, game = table.actor(), table.game()
    newcomer = User.objects.create_user(f"newcomer{game.number}")
    Member.objects.create(campaign=table.campaign, user=newcomer, side=table.party)
    for user in (table.gm, table.player):
        create_campaign(user, {"name": "Another", "system": "inquisitor"})
    for side in (table.party, table.rivals):
        character = table.character(side=side, players=[newcomer])
        add_talent(gm, character, {"name": "Fleet"})
        add_condition(gm, character, {"name": "prone"})
        for holder in (character, kael, side):
            pack = table.item(holder, "Pack", kind="container")
            use_item(gm, table.item(holder, catalogue="auspex", container=pack))
    end_game(gm, game)
    return game


@pytest.mark.parametrize("role", ["gm", "player"])
def test_a_longer_list_takes_no_more_queries(table, role):
    api, kael = Api(getattr(table, role)), table.character(players=[table.player])
    bolter = table.item(kael, "Bolter", state="faulty")
    paths = [f"campaigns/{table.campaign.id}/{name}/" for name in LISTS]
    paths += ["campaigns/", f"characters/{kael.id}/items/", f"sides/{table.party.id}/items/"]
    paths += [f"characters/{kael.id}/record/", f"items/{bolter.id}/repair-options/"]
    game = play_a_game(table, kael)
    short = {path: api.queries(path) for path in paths}

    for _ in range(3):
        return_to_base(table.actor(), game)
        game = play_a_game(table, kael)

    assert {path: api.queries(path) for path in paths} == short
