"""What a campaign from the first release is offered. Its catalogue is the one in that release's archive."""

import gzip
import json
from pathlib import Path

import pytest

from campaign.journal import Actor
from campaign.models import Campaign
from campaign.undo import undo
from equipment.services.catalogue import add_entry, delete_entry, edit_entry
from equipment.services.upgrade import update_starting_entries
from equipment.upgrade.starting import Restocking
from quartermaster.archive.reading import import_archive
from quartermaster.archive.writing import campaign_archive
from rules.errors import Invalid
from tests.campaign.api.client import Api, each
from tests.cast import Table, reloaded
from tests.visitor import Visitor, nothing_changes
from tools.shipped_entries import unrecorded

pytestmark = pytest.mark.django_db

ARCHIVES = Path(__file__).parent.parent / "releases" / "in_play" / "0.1" / "archives.json.gz"
NOTICE = "See what is new"


def old_archive(game):
    archives = json.loads(gzip.decompress(ARCHIVES.read_bytes())).values()
    whole = next(one for one in archives if one["campaign"]["system"] == game)
    party = {"id": "@sides/0", "name": "The party", "is_party": True}
    return {key: whole[key] for key in ("format", "format_version", "campaign", "catalogue")} | {
        "sides": [party]
    }


def old_table(game="dark_heresy"):
    new = Table.lay()
    campaign = import_archive(new.gm, old_archive(game)).campaign
    users = (new.gm, new.player, new.companion, new.rival, new.outsider)
    table = Table(campaign, campaign.sides.get(), None, *users)
    campaign.members.create(user=new.player, side=table.party)
    return table


@pytest.fixture
def old():
    return old_table()


def entry(table, slug):
    return table.campaign.catalogue.get(slug=slug)


def plan(table):
    campaign = reloaded(table.campaign)
    return Restocking(campaign, campaign.rules)


def figures(campaign):
    return {
        one.slug: (one.figures, one.cost, one.availability, one.source) for one in campaign.catalogue.all()
    }


def test_todays_starting_entries_are_recorded_for_later_releases():
    assert unrecorded() == {}, "Run `make shipped`."


@pytest.mark.parametrize("game", ["inquisitor", "dark_heresy", "wrath_glory"])
def test_an_unedited_catalogue_becomes_a_new_campaigns_and_one_undo_takes_that_back(game):
    old = old_table(game)
    before = figures(old.campaign)

    update = update_starting_entries(old.actor())
    after = figures(old.campaign)
    undo(old.actor(), update)

    assert before != after == figures(Table.lay(game).campaign)
    assert figures(old.campaign) == before
    assert "sniper-rifle" in [one.slug for one in plan(old).added]


def test_what_the_gm_edited_retired_deleted_or_made_is_left_alone(old):
    edit_entry(old.actor(), entry(old, "shotgun"), {"cost": 1})
    edit_entry(old.actor(), entry(old, "sword"), {"retired": True})
    delete_entry(old.actor(), entry(old, "flamer"))
    add_entry(old.actor(), {"name": "My rifle", "slug": "long-las"})
    add_entry(old.actor(), {"name": "sniper RIFLE", "slug": "mine"})

    update_starting_entries(old.actor())

    now = figures(old.campaign)
    assert "scatter" not in entry(old, "shotgun").traits
    assert "balanced" not in entry(old, "sword").traits
    assert "melta" in entry(old, "meltagun").traits
    assert (entry(old, "long-las").name, now.keys() & {"flamer", "sniper-rifle"}) == ("My rifle", set())


def test_a_new_entry_that_is_then_deleted_never_comes_back(old):
    update_starting_entries(old.actor())
    delete_entry(old.actor(), entry(old, "long-las"))

    with nothing_changes():
        assert update_starting_entries(old.actor()).result == {"updated": 0, "added": 0, "copies": 0}


def test_copies_are_updated_only_when_asked_and_only_if_unedited(old):
    kael = old.character()
    plain = old.item(kael, catalogue="shotgun", charges_left=2, equipped=True, notes="Father’s.")
    sawn_off = old.item(kael, catalogue="shotgun", weight=2)
    gm, path = Api(old.gm), f"campaigns/{old.campaign.id}/catalogue/update/"

    gm.post(path)
    assert "scatter" not in reloaded(plain).traits
    gm.post(path, copies=True)

    plain = reloaded(plain)
    assert ("scatter" in plain.traits, plain.charges_left, plain.equipped) == (True, 2, True)
    assert (plain.notes, "scatter" in reloaded(sawn_off).traits) == ("Father’s.", False)


def test_the_armoury_previews_the_update_before_making_it(old):
    with nothing_changes():
        preview = Visitor(old.gm).open("update-entries", old.campaign)
    preview.save()

    assert "Shotgun Gains Scatter · Group: none → Solid projectile" in preview.text
    assert "scatter" in entry(old, "shotgun").traits


def test_only_the_gm_of_an_older_campaign_sees_the_notice_and_only_until_it_is_dismissed(old):
    gm = Visitor(old.gm)

    assert NOTICE in gm.visit("dashboard", old.campaign).text
    assert NOTICE not in Visitor(old.player).visit("dashboard", old.campaign).text
    assert NOTICE not in gm.visit("dashboard", Table.lay("dark_heresy").campaign).text
    gm.visit("upgrade", old.campaign).submit({"talents_required": "on"})

    settings = reloaded(old.campaign).rules.settings
    assert NOTICE not in gm.visit("dashboard", old.campaign).text
    assert (settings["talents_required"], settings["degrees_for_a_die"]) == (True, False)


def test_the_api_offers_each_new_rule_once_and_an_undo_brings_the_offer_back(old):
    gm, path = Api(old.gm), f"campaigns/{old.campaign.id}/upgrade/"
    offered = set(each("key", gm.get(path)["settings"]))

    assert "turn_on" in gm.post(f"{path}dismiss/", 400, turn_on=["friendly_fire"])["errors"]
    dismissal = gm.post(f"{path}dismiss/")
    after = gm.get(path)
    undo(old.actor(), old.campaign.entries.get(id=dismissal["id"]))

    assert offered >= {"talents_required", "degrees_for_a_die", "bracing_required", "make_affects_faults"}
    assert (after["pending"], after["settings"], gm.get(path)["pending"]) == (False, [], True)


def test_a_modifier_that_a_word_may_now_double_is_pointed_out_once(old):
    kael, gm, path = old.character(), Api(old.gm), f"campaigns/{old.campaign.id}/upgrade/"
    old.item(kael, "Long rifle", kind="weapon", traits=["accurate"], modifiers=["+10 BS when aiming"])
    old.item(kael, "Old faithful", kind="weapon", traits=["reliable"], modifiers=["+5 BS"])
    for modifier in ("+1 Wounds", "+5 Charm"):
        gm.post(f"characters/{kael.id}/talents/", 201, name="Sound Constitution", modifiers=[modifier])

    found = [(one["title"], one["modifiers"]) for one in gm.get(path)["doubles"]]
    page = Visitor(old.gm).visit("upgrade", old.campaign).text
    gm.post(f"{path}dismiss/")

    assert found == [
        ("Kael’s Sound Constitution", ["+1 Wounds"]),
        ("Kael’s Long rifle", ["+10 Ballistic Skill when aiming"]),
    ]
    assert "Kael’s Long rifle" in page
    assert gm.get(path)["doubles"] == []


def test_an_archive_keeps_what_was_offered_and_refuses_nonsense_there():
    table = Table.lay()
    delete_entry(table.actor(), entry(table, "sniper-rifle"))
    archive = campaign_archive(reloaded(table.campaign))

    again = import_archive(table.gm, archive)

    assert not Api(table.gm).get(f"campaigns/{again.campaign.id}/upgrade/")["pending"]
    assert update_starting_entries(Actor(again)).result["added"] == 0
    with pytest.raises(Invalid):
        import_archive(table.gm, archive | {"campaign": archive["campaign"] | {"stocked_with": [{}]}})


def test_new_rules_are_ticked_on_the_page_for_a_new_campaign_and_off_over_the_api(table):
    Visitor(table.gm).visit("create-campaign").submit(name="By page", system="dark_heresy")
    by_api = Api(table.gm).create("campaigns/", name="By API", system="dark_heresy")["settings"]

    by_page = Campaign.objects.get(name="By page").settings
    keys = ("talents_required", "degrees_for_a_die", "bracing_required", "make_affects_faults")
    assert [by_page[key] for key in keys] == [True, True, True, False]
    assert [by_api[key] for key in keys] == [False] * 4
