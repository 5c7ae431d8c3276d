import pytest

from equipment.services.catalogue import add_entry, delete_entry, edit_entry
from rules.errors import NotAllowed
from tests.cast import Table, reloaded
from tests.scenes import blamed_on, everything, refused


@pytest.fixture
def entry(table):
    return table.campaign.catalogue.get(slug="plasma-pistol")


def test_owners_keep_their_items_whatever_becomes_of_the_entry(table, kael, mira, entry):
    table.item(kael, catalogue=entry.slug, power_left=1)
    table.item(mira, catalogue=entry.slug, state="faulty")
    owned = everything()["equipment.Item"]

    edit_entry(table.actor(), entry, {"fault_chance": 50, "power_lasts": None, "retired": True})
    delete_entry(table.actor(), entry)

    assert everything()["equipment.Item"] == owned


def test_a_retired_entry_is_no_longer_on_offer(table, kael, entry):
    edit_entry(table.actor(), entry, {"retired": True})

    with refused(NotAllowed, "retired"):
        table.item(kael, catalogue=entry.slug)


def test_each_campaign_edits_only_its_own_catalogue(table, entry):
    other = Table.lay().campaign.catalogue.get(slug=entry.slug)

    edit_entry(table.actor(), entry, {"fault_chance": 50})

    assert (reloaded(entry).fault_chance, reloaded(other).fault_chance) == (50, 25)


def test_slugs_stay_unique(table, entry):
    added = add_entry(table.actor(), {"name": "Plasma pistol"})
    assert table.campaign.catalogue.get(id=added.result["id"]).slug == "plasma-pistol-2"

    with blamed_on("slug"):
        edit_entry(table.actor(), entry, {"slug": "boltgun"})
