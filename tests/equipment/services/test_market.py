import pytest

from campaign.models import Character
from campaign.undo import undo
from equipment.models import CatalogueEntry
from equipment.services.market import buy, requisition
from rules.errors import NotAllowed
from tests.campaign.api.client import Api
from tests.cast import Table, reloaded
from tests.scenes import blamed_on, everything, refused
from tests.visitor import Visitor


@pytest.fixture
def table(db):
    return Table.lay("dark_heresy")


@pytest.fixture
def kael(table):
    return table.character(players=[table.player], stats={"inf": 35, "money": 30})


def gear(character):
    return [(item.name, item.quantity) for item in character.items.all()]


def test_buying_pays_the_listed_price_for_each_and_can_be_undone(table, kael):
    before = everything()

    entry = buy(table.actor(table.player), kael, "rope", 3)

    assert (gear(kael), reloaded(kael).stats["money"]) == ([("Rope", 3)], 30 - 3 * 4)
    undo(table.actor(table.player), entry)
    assert everything() == before


def test_someone_whose_archive_left_their_money_unsaid_has_none(table, kael):
    Character.objects.filter(id=kael.id).update(stats={})

    assert (
        "Kael has 0 to spend"
        in Visitor(table.player).open("buy", kael, CatalogueEntry.objects.get(slug="rope")).text
    )
    with refused(NotAllowed, "That costs 4, and Kael has 0"):
        buy(table.actor(), kael, "rope")


def test_nobody_pays_more_than_they_have(table, kael):
    with refused(NotAllowed, "That costs 50, and Kael has 30"):
        buy(table.actor(), kael, "personal-radio")

    assert buy(table.actor(override=True), kael, "personal-radio").result["paid"] == 30


def test_something_with_no_listed_price_needs_one(table, kael):
    table.campaign.catalogue.filter(slug="rope").update(cost=None)

    with blamed_on("price"):
        buy(table.actor(), kael, "rope")
    with blamed_on("price"):
        buy(table.actor(), kael, "rope", price=-5)
    assert buy(table.actor(), kael, "rope", price=30).result["paid"] == 30


@pytest.mark.parametrize(
    ("availability", "modifier"),
    [
        ("abundant", 30),
        ("plentiful", 20),
        ("common", 10),
        ("average", 0),
        ("scarce", -10),
        ("rare", -20),
        ("very_rare", -30),
        ("extremely_rare", -40),
        ("near_unique", -50),
        ("unique", -60),
    ],
)
def test_a_requisition_tests_influence_by_availability(table, availability, modifier):
    lord = table.character(stats={"inf": 65})
    table.campaign.catalogue.filter(slug="map").update(availability=availability)

    assert not requisition(table.actor(rolls=[66 + modifier]), lord, "map").result["success"]
    assert gear(lord) == []
    assert requisition(table.actor(rolls=[65 + modifier]), lord, "map").result["success"]
    assert gear(lord) == [("Map", 1)]


def test_something_ubiquitous_takes_no_test(table, kael):
    answer = Api(table.player).post(f"characters/{kael.id}/requisition/", catalogue="matchbook")

    assert (answer["dice"], gear(kael)) == ([], [("Matchbook", 1)])


def test_the_armoury_shows_the_odds_and_takes_real_dice(table, kael):
    player, mirror = Visitor(table.player), CatalogueEntry.objects.get(slug="tactical-mirror")
    assert player.open("buy", kael, mirror).values["price"] == ["25"]

    form = player.open("requisition", kael, mirror)
    assert "Influence 35 − 10 scarce = 25" in form.text
    assert "+10: 35%" in form.text

    assert "Kael requisitions Tactical mirror" in form.submit(modifier=10).save(call="35").text
    assert reloaded(kael).stats["money"] == 30


FATE, REROLL = "a fate point", "a fate point to reroll, if it fails"


@pytest.mark.parametrize(
    ("using", "rolls", "success", "spent"),
    [
        ([FATE], [45], True, 1),
        ([FATE], [46], False, 1),
        ([REROLL], [35], True, 0),
        ([REROLL], [36, 35], True, 1),
        ([], [36], False, 0),
    ],
)
def test_fate_helps_a_requisition_as_it_does_any_test(table, using, rolls, success, spent):
    kael = table.character(players=[table.player], stats={"inf": 35, "fate": 2})
    api, sheet = Api(table.player), f"characters/{kael.id}/"

    entry = api.post(f"{sheet}requisition/", catalogue="map", using=using, dice=rolls)

    assert (entry["result"]["success"], reloaded(kael).health.get("fate", 0)) == (success, spent)
    assert gear(kael) == [("Map", 1)] * success


def test_the_requisition_form_offers_fate_and_refuses_a_point_that_has_since_been_spent(table):
    kael = table.character(players=[table.player], stats={"inf": 35, "fate": 1})
    form = Visitor(table.player).open("requisition", kael, table.campaign.catalogue.get(slug="map"))
    assert "+10 a fate point" in form.text

    form.save(using=FATE, call="45")
    again = form.submit(using=FATE, call="44")

    assert (gear(kael), reloaded(kael).health) == ([("Map", 1)], {"fate": 1})
    assert again.errors == {"using": "There is no longer “a fate point” to use."}
    with blamed_on("using"):
        requisition(table.actor(rolls=[1]), kael, "map", using=[FATE])


@pytest.mark.parametrize(("influence", "modifier"), [(20, 60), (59, 40)], ids=["at +60", "at 99"])
def test_fate_is_kept_when_it_would_add_nothing_to_a_requisition(table, influence, modifier):
    kael = table.character(stats={"inf": influence, "fate": 1})

    entry = requisition(table.actor(rolls=[80]), kael, "map", modifier=modifier, using=[FATE])

    assert (entry.result["success"], reloaded(kael).health) == (True, {})
