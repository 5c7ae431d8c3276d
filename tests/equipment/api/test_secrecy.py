import json

import pytest

from tests.campaign.api.client import Api, each

MARKER = "Xenarite"


@pytest.fixture
def player(table):
    return Api(table.player)


@pytest.fixture
def kael(table):
    return table.character(players=[table.player], gm_notes=MARKER)


@pytest.fixture
def spy(table):
    return table.character(MARKER, hidden=True)


def test_a_rival_is_only_glimpsed(table, player):
    gm, vex = Api(table.gm), table.character("Vex", side=table.rivals)
    gm.post(f"characters/{vex.id}/damage/", amount=1)
    gm.create(f"characters/{vex.id}/conditions/", name="prone", reminder="Feigning.")
    gm.create(f"characters/{vex.id}/conditions/", name="poisoned", visible=False)

    assert player.list(f"campaigns/{table.campaign.id}/characters/") == [
        {
            "id": vex.id,
            "name": "Vex",
            "side": table.rivals.id,
            "status": "active",
            "rough_health": "hurt",
            "conditions": [{"name": "prone"}],
        }
    ]
    for part in ("items", "talents", "conditions", "record"):
        player.get(f"characters/{vex.id}/{part}/", 403)


def test_nothing_secret_reaches_a_player_even_as_a_key(table, player, kael, spy):
    gm, campaign = Api(table.gm), f"campaigns/{table.campaign.id}/"
    secret = table.item(spy, MARKER, fault_chance=50)
    gift = table.item(spy, "Auspex", fault_chance=50)
    loot = table.item(table.character("Vex", side=table.rivals), MARKER, fault_chance=50)
    game = f"games/{table.game(gm_notes=MARKER).id}/"
    gm.patch(campaign, gm_notes=MARKER)
    gm.post(f"{campaign}tick-used/", used=[secret.id, gift.id, loot.id])
    gm.post(f"{game}end/")
    gm.post(f"items/{gift.id}/give/", character=kael.id)
    assert gm.get(f"items/{gift.id}/")["keeper"] == spy.id

    paths = [campaign + part for part in ("", "characters/", "items/", "games/", "log/", "members/")]
    paths += ["campaigns/", f"{game}report/", f"items/{gift.id}/record/"]
    seen = json.dumps([player.get(path) for path in (*paths, f"items/{gift.id}/repair-options/?everyone=1")])

    assert [
        word for word in (MARKER, spy.id, secret.id, loot.id, "gm_notes", '"hidden"') if word in seen
    ] == []
    assert player.get(game)["pending_fault_tests"] == [gift.id]
    assert list(player.get(game)["circumstances"]) == [table.party.id]


def test_a_side_is_unknown_until_one_of_its_characters_is_seen(table, player):
    assert each("name", player.list(f"campaigns/{table.campaign.id}/sides/")) == ["The party"]
    assert player.get(f"sides/{table.rivals.id}/items/", 404) == player.get("sides/madeup/items/", 404)


def test_a_hidden_character_is_as_good_as_made_up(table, player, kael, spy):
    give = f"items/{table.item(kael, 'Pack').id}/give/"

    assert player.get(f"characters/{spy.id}/", 404) == player.get("characters/madeup/", 404)
    assert player.post(give, 400, character=spy.id) == player.post(give, 400, character="madeup")


def test_a_rivals_item_is_as_good_as_made_up_in_a_body(table, player, kael):
    path, crate = f"items/{table.item(kael, 'Pack').id}/", table.item(table.rivals, "Crate", kind="container")

    assert player.patch(path, 400, container=crate.id) == player.patch(path, 400, container="madeup")
