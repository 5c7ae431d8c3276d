import pytest

from tests.campaign.api.client import Api, each


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("characters", "status"),
        ("characters", "side"),
        ("items", "state"),
        ("catalogue", "retired"),
        ("games", "since"),
        ("encounters", "status"),
        ("prompts", "encounter"),
        ("log", "kind"),
        ("log", "game"),
    ],
)
def test_a_bad_value_is_a_400_that_names_it(table, path, name):
    gm = Api(table.gm)

    for value in ("No!", "%00"):
        assert list(gm.get(f"campaigns/{table.campaign.id}/{path}/?{name}={value}", 400)["errors"]) == [name]


def test_filters_narrow_a_list_and_never_widen_it(table):
    player, characters = Api(table.player), f"campaigns/{table.campaign.id}/characters/"
    table.character("Kael")
    table.character("Vex", side=table.rivals)
    table.character("Lurker", hidden=True)

    assert each("name", player.list(f"{characters}?search=AE")) == ["Kael"]
    assert each("name", player.list(f"{characters}?side={table.rivals.id}")) == ["Vex"]
    assert each("name", Api(table.gm).list(f"{characters}?hidden=true")) == ["Lurker"]
    assert player.list(f"{characters}?hidden=true") == []
