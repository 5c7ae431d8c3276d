import pytest

from tests.campaign.api.client import Api, each


@pytest.fixture
def catalogue(table):
    return f"campaigns/{table.campaign.id}/catalogue/"


def test_the_catalogue_is_searched_and_filtered(table, catalogue):
    player = Api(table.player)

    assert each("slug", player.list(f"{catalogue}?search=PISTOL+plasma")) == ["plasma-pistol"]
    assert set(each("kind", player.list(f"{catalogue}?kind=armour"))) == {"armour"}
    assert set(each("availability", player.list(f"{catalogue}?availability=Exotic"))) == {"exotic"}


@pytest.mark.parametrize("query", ["kind=relic", "availability=free", "search=%00"])
def test_a_bad_filter_is_named(table, catalogue, query):
    refusal = Api(table.player).get(f"{catalogue}?{query}", 400)

    assert list(refusal["errors"]) == [query.partition("=")[0]]


def test_a_gm_adds_edits_and_deletes_an_entry(table, catalogue):
    gm = Api(table.gm)
    entry = gm.create(catalogue, name="Null rod", weight="2.5", cost=900)
    path = f"catalogue/{entry['id']}/"

    assert (entry["slug"], entry["weight"]) == ("null-rod", "2.5")
    assert gm.patch(path, **entry | {"fault_chance": 5})["fault_chance"] == 5
    assert list(gm.post(catalogue, 400, name="Another", slug="null-rod")["errors"]) == ["slug"]
    gm.delete(path)
    assert gm.list(f"{catalogue}?search=null-rod") == []


def test_a_retired_entry_is_off_a_players_list(table, catalogue):
    entry = table.campaign.catalogue.get(slug="auspex")

    Api(table.gm).patch(f"catalogue/{entry.id}/", retired=True)

    assert Api(table.player).list(f"{catalogue}?search=auspex") == []
