"""Names in any language, through every search box and every list that is sorted by name."""

import re
from urllib.parse import urlencode

import pytest

from campaign.listing import by_name
from campaign.models import User
from equipment.search import search
from equipment.services.campaigns import create_campaign
from tests.campaign.api.client import Api, each
from tests.equipment.spreadsheets.sheets import export, send
from tests.visitor import Visitor, address

SEARCHES = {
    "él": "Élodie",
    "jager": "Jäger",
    "Saint’s": "Saint's Blade",
    "bjorn": "Bjørn",
    "luk": "Łukasz",
    "STRASSE": "Straße",
    "иван": "Иван",
    "剑": "链锯剑",
}
SORTED = ["Axe", "bolas", "Épée", "Whip"]
SHUFFLED = ["Whip", "Épée", "Axe", "bolas"]


def stock(table, names):
    table.campaign.catalogue.all().delete()
    send(table, "\n".join(["Name", *names]))


def order_in(text):
    return list(dict.fromkeys(re.findall("|".join(SORTED), text)))


def found_at(api, path):
    return {typed: each("name", api.list(f"{path}?{urlencode({'search': typed})}")) for typed in SEARCHES}


def test_the_armoury_and_the_api_find_a_catalogue_entry_however_it_is_typed(table):
    stock(table, SEARCHES.values())
    player, path = Visitor(table.player), f"campaigns/{table.campaign.id}/catalogue/"

    for typed, name in SEARCHES.items():
        page = player.go(f"{address('armoury', table.campaign)}?{urlencode({'search': typed})}")
        assert [each for each in SEARCHES.values() if each in page.text] == [name]
    assert found_at(Api(table.player), path) == {typed: [name] for typed, name in SEARCHES.items()}


def test_a_catalogue_search_can_be_filtered_further(table):
    stock(table, SHUFFLED)

    assert search(table.campaign.catalogue.all(), "epee").filter(retired=False).get().name == "Épée"


def test_the_catalogue_is_in_alphabetical_order_on_the_page_and_in_an_export(table):
    stock(table, SHUFFLED)

    assert order_in(Visitor(table.player).visit("armoury", table.campaign).text) == SORTED
    assert order_in(export(table.viewer(), "catalogue").decode()) == SORTED


def test_the_order_runs_on_from_page_to_page(table):
    stock(table, SHUFFLED)
    api = Api(table.player)

    first = api.get(f"campaigns/{table.campaign.id}/catalogue/?page_size=3")
    second = api.get(first["next"])

    assert each("name", first["results"] + second["results"]) == SORTED
    assert second["next"] is None


def test_a_row_deleted_while_a_page_is_drawn_is_left_out(table):
    stock(table, SHUFFLED)
    entries = table.campaign.catalogue.all()
    listing = by_name(entries, entries.values_list("id", "name"))

    entries.filter(name="bolas").delete()

    assert [entry.name for entry in listing] == ["Axe", "Épée", "Whip"]


def test_campaigns_are_in_alphabetical_order(table):
    for name in SHUFFLED:
        create_campaign(table.outsider, {"name": name, "system": "inquisitor"})

    assert order_in(Visitor(table.outsider).visit("home").text) == SORTED


@pytest.fixture
def admin(db):
    for name in SHUFFLED:
        User.objects.create_user(name)
    return User.objects.create_superuser("admin")


def test_the_api_lists_accounts_in_alphabetical_order(admin):
    assert order_in(" ".join(each("name", Api(admin).list("users/")))) == SORTED


def test_an_import_still_tells_apart_names_that_differ_by_an_accent(table):
    stock(table, ["Jäger", "Jager"])

    send(table, "Name,Wt\nJÄGER,2")

    assert dict(table.campaign.catalogue.values_list("name", "weight")) == {"Jäger": 2, "Jager": 0}


@pytest.mark.parametrize("kind", ["characters", "items", "encounters", "games"])
def test_the_api_finds_anything_with_a_name_however_it_is_typed(table, kind):
    api, path = Api(table.gm), f"campaigns/{table.campaign.id}/{kind}/"
    for name in SEARCHES.values():
        if kind == "items":
            table.item(table.party, name)
        elif kind == "games":
            game = api.create(path, name=name)
            api.post(f"games/{game['id']}/end/")
            api.post(f"games/{game['id']}/close/")
        else:
            api.create(path, name=name)

    assert found_at(api, path) == {typed: [name] for typed, name in SEARCHES.items()}


def test_a_search_of_an_inventory_keeps_to_its_holder_and_its_other_filters(table):
    kael = table.character()
    wanted = table.item(kael, "Épée", equipped=True)
    table.item(kael, "Spare épée", equipped=False)
    table.item(table.party, "Épée")

    found = Api(table.gm).list(f"characters/{kael.id}/items/?search=epee&equipped=true")

    assert each("id", found) == [wanted.id]


def test_the_forecast_offers_the_armoury_in_alphabetical_order(table):
    table.campaign.catalogue.all().delete()
    send(table, "\n".join(["Name,Fault chance", *(f"{name},10" for name in SHUFFLED)]))

    assert order_in(Visitor(table.gm).visit("character-forecast", table.character()).html) == SORTED


def test_the_admin_s_page_lists_accounts_in_alphabetical_order(admin):
    assert order_in(Visitor(admin).visit("account").html) == SORTED
