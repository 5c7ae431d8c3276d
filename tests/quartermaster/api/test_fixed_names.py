"""Outside programs are written against these names, so they can be added to but never changed."""

import pytest

from rules.systems import systems
from tests.campaign.api.client import ROOT, Api
from tests.cast import Table

ENTRY = "id kind at user characters summary dice working result prompts undoes"
ITEM = "name kind weight quantity equipped container traits profile fault_chance power_lasts power_left state"
CHARACTER = "name stats side players maintenance_skill status hidden gm_notes"
SHEET = f"{CHARACTER} version derived damage health conditions load"
HELD = f"{ITEM} version character side used hindrances usable"
GAME = "name played_on roster"
ENCOUNTER = "name version round active combatants"
DICE = "dice roll_rest"

# What each takes, and what it gives.
ROUTES = {
    "POST campaigns/": ("name system settings", "id name system settings version"),
    "PATCH campaigns/{id}/": ("name settings version", "name system settings version"),
    "POST campaigns/{id}/sides/": ("name", "id name version"),
    "GET sides/{id}/items/": ("", "next previous results"),
    "POST campaigns/{id}/invitations/": ("role side", "code url"),
    "POST invitations/{code}/accept/": ("", ENTRY),
    "POST campaigns/{id}/characters/": (CHARACTER, SHEET),
    "PATCH characters/{id}/": (f"{CHARACTER} version", SHEET),
    "POST characters/{id}/damage/": ("amount track", ENTRY),
    "POST characters/{id}/items/": (f"catalogue {ITEM}", HELD),
    "PATCH items/{id}/": (f"{ITEM} version", HELD),
    "POST items/{id}/give/": ("character side quantity", ENTRY),
    "GET campaigns/{id}/catalogue/": ("search", "next previous results"),
    "POST campaigns/{id}/catalogue/": ("name", "slug name kind weight traits profile cost availability"),
    "POST campaigns/{id}/catalogue/import/": ("file", ""),
    "POST campaigns/{id}/games/": (GAME, f"{GAME} status pending_fault_tests"),
    "PATCH games/{id}/": (f"{GAME} version", f"{GAME} version"),
    "POST items/{id}/use/": ("", ENTRY),
    "POST games/{id}/end/": ("fault_tests recharge power_source sides", ENTRY),
    "POST items/{id}/fault-test/": (DICE, ENTRY),
    "POST games/{id}/fault-tests/": (DICE, ENTRY),
    "POST items/{id}/recharge/": ("source by", ENTRY),
    "POST items/{id}/repair/": (f"by override {DICE}", ENTRY),
    "GET items/{id}/repair-options/": ("", "by odds"),
    "POST games/{id}/close/": ("", ENTRY),
    "GET campaigns/{id}/forecast/": ("games", "items"),
    "POST campaigns/{id}/encounters/": ("name", ENCOUNTER),
    "GET encounters/{id}/": ("", ENCOUNTER),
    "POST encounters/{id}/combatants/": ("character initiative", "id character"),
    "DELETE combatants/{id}/": ("", ""),
    "POST encounters/{id}/start/": (DICE, ENTRY),
    "POST encounters/{id}/next-turn/": (f"version {DICE}", ENTRY),
    "POST encounters/{id}/end/": ("", ENTRY),
    "GET characters/{id}/actions/": ("", "results"),
    "POST characters/{id}/actions/{name}/": (DICE, ENTRY),
    "GET campaigns/{id}/prompts/": ("", "results"),
    "POST prompts/{id}/answer/": (DICE, ENTRY),
    "POST prompts/{id}/dismiss/": ("", ENTRY),
    "GET campaigns/{id}/log/": ("after", "next previous results"),
    "POST log/{id}/undo/": ("", ENTRY),
    "GET campaigns/{id}/events/": ("", ""),
    "GET campaigns/{id}/export/": ("", "format_version"),
    "POST campaigns/import/": ("format_version", "id name system"),
}
KEYS = {
    "InquisitorStats": "ws bs s t i wp sg nv ld",
    "DarkHeresyStats": "ws bs s t ag int per wp fel inf wounds",
    "WrathGloryStats": "strength toughness agility initiative willpower intellect fellowship tier",
    "InquisitorTestAction": "stat modifier",
    "DarkHeresyTestAction": "stat modifier",
    "WrathGloryTestAction": "stat modifier dn",
    "InquisitorDeclareAction": "actions",
    "InquisitorPerformAction": "target yards",
    "WrathGloryComplicationAction": "weapon",
    "WrathGloryAttackAction": "weapon target",
    "DarkHeresyAttackAction": "weapon target",
    "DarkHeresyFallAction": "metres",
    "Roll": "label sides faces typed",
    "Need": "count sides label",
    "Error": "code detail errors needs",
    "Load": "carried limit status",
    "Odds": "fixed unchanged botched",
    "Outlook": "item usable",
}
WORDS = {
    "Campaign.system": "inquisitor wrath_glory dark_heresy",
    "Invitation.role": "player gm",
    "Sheet.maintenance_skill": "unskilled own_kit skilled",
    "Sheet.status": "active captured dead retired",
    "Item.kind": "weapon armour force_field tool container cybernetic consumable other",
    "Item.state": "working faulty botched destroyed",
    "Game.status": "playing maintenance closed",
    "RechargeInputRequest.source": "facilities improvised",
}


def names_in(document, part):
    """The keys of whatever objects a part of the schema describes, at their top level."""
    if "$ref" in part:
        return names_in(document, document["components"]["schemas"][part["$ref"].rpartition("/")[2]])
    within = [*part.get("anyOf", ()), *(each["schema"] for each in part.get("content", {}).values())]
    within += [part["items"]] if "items" in part else []
    return set(part.get("properties", ())).union(*(names_in(document, each) for each in within))


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_keeps_its_address_and_its_fields(document, route):
    (method, path), (takes, gives) = route.split(), ROUTES[route]
    operation = document["paths"][ROOT + path][method.lower()]
    parameters = {each["name"] for each in operation.get("parameters", ())}
    success = operation["responses"][min(operation["responses"])]

    assert set(takes.split()) <= names_in(document, operation.get("requestBody", {})) | parameters
    assert set(gives.split()) <= names_in(document, success)


@pytest.mark.parametrize("component", KEYS)
def test_stats_inputs_and_parts_of_answers_keep_their_keys(document, component):
    assert set(KEYS[component].split()) <= set(document["components"]["schemas"][component]["properties"])


@pytest.mark.parametrize("field", WORDS)
def test_an_enumeration_keeps_its_words(document, field):
    component, key = field.split(".")

    assert set(WORDS[field].split()) <= set(
        document["components"]["schemas"][component]["properties"][key]["enum"]
    )


def test_an_inquisitor_declaration_keeps_its_names(document):
    actions = document["components"]["schemas"]["InquisitorDeclareAction"]["properties"]["actions"]
    step = actions["items"]["properties"]

    assert {"walk", "force_door", "descend_slope", "shoot", "psychic_power"} <= set(step["name"]["enum"])
    assert "weapon" in step


@pytest.mark.parametrize(
    ("system", "measure"), [("inquisitor", "degrees"), ("dark_heresy", "degrees"), ("wrath_glory", "icons")]
)
def test_every_game_tests_a_stat_and_takes_the_named_traits_and_conditions(db, system, measure):
    table = Table.lay(system)
    gm, kael = Api(table.gm), f"characters/{table.character().id}/"
    traits = ["toolkit", "plasma", "melee", "ranged", "uses_ammo", "simple", "power_armour"]

    entry = gm.post(f"{kael}actions/test/", stat=next(iter(systems()[system]().testable.options)), modifier=0)

    assert {"success", measure} <= set(entry["result"])
    assert set(gm.create(f"{kael}items/", name="Relic", traits=traits)["traits"]) == set(traits)
    for name in ("prone", "stunned", "restrained", "blinded"):
        assert gm.create(f"{kael}conditions/", name=name.title())["name"] == name


def test_a_declared_walk_is_ready_and_takes_its_yards_when_performed(table):
    gm, kael = Api(table.gm), table.character().id
    encounter = gm.create(f"campaigns/{table.campaign.id}/encounters/", name="The docks")["id"]
    gm.create(f"encounters/{encounter}/combatants/", character=kael)
    gm.post(f"encounters/{encounter}/start/")

    declared = gm.post(
        f"characters/{kael}/actions/declare/", actions=[{"name": "walk"}], dice=[6], roll_rest=True
    )

    assert declared["result"]["actions"][0]["status"] == "ready"
    assert "3 yards" in gm.post(f"characters/{kael}/actions/perform/", yards=3)["summary"]
