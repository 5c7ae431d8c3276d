import pytest

from tests.campaign.api.client import Api, each
from tests.cast import Table


@pytest.fixture
def characters(table):
    return f"campaigns/{table.campaign.id}/characters/"


def test_a_new_character_is_an_ordinary_member_of_the_party(table, characters):
    kael = Api(table.gm).create(characters, name="Kael", stats={"i": 70}, players=["PLAYER"])

    assert (kael["side"], kael["players"], kael["status"]) == (table.party.id, ["player"], "active")
    assert (kael["stats"]["ws"], kael["derived"]["speed"]) == (50, 5)
    assert kael["load"].items() >= {"carried": "0", "limit": "100", "status": "ok"}.items()


def test_stats_are_merged_by_key(table):
    kael = table.character(stats={"ws": 61})

    stats = Api(table.gm).patch(f"characters/{kael.id}/", stats={"bs": 72})["stats"]

    assert (stats["ws"], stats["bs"]) == (61, 72)


def test_a_sheet_can_be_sent_back_as_it_was_read(table):
    gm, path = Api(table.gm), f"characters/{table.character(players=[table.player]).id}/"
    sheet = gm.get(path)

    assert gm.patch(path, **sheet | {"damage": 9}) == sheet


@pytest.mark.parametrize("field", ["side", "players", "maintenance_skill", "status", "hidden", "gm_notes"])
def test_a_player_is_refused_a_gms_field_whatever_its_value(table, field):
    kael = table.character(players=[table.player])

    refusal = Api(table.player).patch(f"characters/{kael.id}/", 403, **{field: table.rivals.id})

    assert refusal["detail"] == f"Only a GM can set {field}."


def test_another_campaigns_side_and_a_stranger_are_named(table, characters):
    elsewhere = Table.lay().party

    refusal = Api(table.gm).post(characters, 400, name="Kael", side=elsewhere.id, players=["outsider"])

    assert refusal["errors"].keys() == {"side", "players"}


def test_damage_adds_up_on_each_track(table):
    gm, path = Api(table.gm), f"characters/{table.character().id}/"
    for body in ({"amount": 3}, {"amount": 4}, {"amount": -2}, {"amount": 1, "track": "head"}):
        gm.post(f"{path}damage/", **body)

    sheet = gm.get(path)

    assert sheet["damage"] == 5
    assert sheet["health"].items() >= {"injury": 5, "head": 1, "chest": 0}.items()


def test_a_player_claims_a_character_and_can_then_award_experience(table):
    player, path = Api(table.player), f"characters/{table.character(experience=100).id}/"
    player.post(f"{path}adjust/", 403, counter="experience", amount=50)

    player.post(f"{path}claim/")

    assert player.post(f"{path}adjust/", counter="experience", amount=50)["result"] == {"total": 150}


def test_a_copy_has_the_gear_as_it_was_changed(table, characters):
    gm, cultist = Api(table.gm), table.character("Cultist")
    table.item(cultist, catalogue="auspex", weight=3)

    copy = gm.post(f"characters/{cultist.id}/copy/")["result"]["id"]
    gm.delete(f"characters/{cultist.id}/")

    assert each("name", gm.list(characters)) == ["Cultist 2"]
    assert gm.get(f"characters/{copy}/")["load"]["carried"] == "3"
