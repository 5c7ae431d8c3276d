from tests.campaign.api.client import Api, each


def test_whoever_creates_a_campaign_is_its_gm_and_it_has_a_party(table):
    player = Api(table.player)

    made = player.create("campaigns/", name="Ashes", system="dark_heresy")

    assert each("name", player.list(f"campaigns/{made['id']}/sides/")) == ["The party"]
    assert [(row["role"], "gm_notes" in row) for row in player.list("campaigns/")] == [
        ("player", False),
        ("gm", True),
    ]


def test_settings_are_merged_by_key(table):
    gm, path = Api(table.gm), f"campaigns/{table.campaign.id}/"
    gm.patch(path, settings={"power_drain": "every_game"})

    settings = gm.patch(path, settings={"skilled_attempts": "each_companion"})["settings"]

    assert (settings["power_drain"], settings["skilled_attempts"]) == ("every_game", "each_companion")


def test_an_edit_from_an_old_version_is_stale_and_changes_nothing(table):
    gm, path = Api(table.gm), f"campaigns/{table.campaign.id}/"
    seen = gm.get(path)["version"]
    gm.patch(path, name="First", version=seen)

    refusal = gm.patch(path, 409, name="Second", version=seen)

    assert (refusal["code"], refusal["version"]) == ("stale", seen + 1)
    assert gm.get(path)["name"] == "First"


def test_a_side_is_added_renamed_and_removed(table):
    gm = Api(table.gm)
    side = gm.create(f"campaigns/{table.campaign.id}/sides/", name="Cult")

    assert gm.patch(f"sides/{side['id']}/", name="Coven")["name"] == "Coven"
    gm.delete(f"sides/{side['id']}/")
    assert each("name", gm.list(f"campaigns/{table.campaign.id}/sides/")) == ["The party", "Rivals"]


def test_no_override_removes_the_party(table):
    refusal = Api(table.gm).send("delete", f"sides/{table.party.id}/", {"override": True}, expect=409)

    assert refusal["code"] == "conflict"


def test_a_list_is_paged(table):
    gm = Api(table.gm)

    first = gm.get(f"campaigns/{table.campaign.id}/sides/?page_size=1")
    second = gm.get(first["next"])

    assert first.keys() == {"next", "previous", "results"}
    assert (each("name", second["results"]), second["next"]) == (["Rivals"], None)
    assert gm.get(second["previous"]) == first


def test_each_system_says_what_it_takes(table):
    systems = {system["key"]: system for system in Api(table.outsider).list("systems/")}
    inquisitor = systems["inquisitor"]

    assert systems.keys() == {"inquisitor", "wrath_glory", "dark_heresy"}
    assert each("key", inquisitor["stats"]) == ["ws", "bs", "s", "t", "i", "wp", "sg", "nv", "ld"]
    assert inquisitor["stats"][0].items() >= {"type": "integer", "default": 50, "low": 0}.items()
    assert inquisitor["settings"][0]["options"].keys() == {"when_used", "every_game"}
    assert (inquisitor["tracks"][0]["key"], inquisitor["weight_unit"]) == ("injury", "pts")
