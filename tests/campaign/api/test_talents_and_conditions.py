from tests.campaign.api.client import Api, each


def test_a_talents_modifier_counts_until_it_is_removed(table):
    gm, sheet = Api(table.gm), f"characters/{table.character(stats={'i': 60}).id}/"
    talent = gm.create(f"{sheet}talents/", name="Fleet", modifiers=["+1 Speed"])
    assert talent["modifiers"] == [{"target": "speed", "amount": 1, "when": ""}]

    gm.patch(f"talents/{talent['id']}/", modifiers=[{"target": "speed", "amount": 2}])
    assert gm.get(sheet)["derived"]["speed"] == 4 + 2

    gm.delete(f"talents/{talent['id']}/")
    assert gm.list(f"{sheet}talents/") == []


def test_a_player_names_a_talent_but_gives_it_no_modifiers(table):
    player, path = Api(table.player), f"characters/{table.character(players=[table.player]).id}/talents/"

    player.post(path, 403, name="Fleet", modifiers=["+9 Speed"])
    assert player.create(path, name="Fleet")["modifiers"] == []


def test_a_condition_is_lower_case_and_lasts_until_it_is_ended(table):
    gm, sheet = Api(table.gm), f"characters/{table.character().id}/"
    condition = gm.create(f"{sheet}conditions/", name="Prone")
    assert each("name", gm.get(sheet)["conditions"]) == ["prone"]

    gm.delete(f"conditions/{condition['id']}/")

    assert gm.list(f"{sheet}conditions/") == []
