"""The comparison finds each kind of removal and narrowing, and lets growth through."""

import argparse
import json
from copy import deepcopy
from dataclasses import replace
from functools import reduce
from operator import getitem

import pytest

from rules.combat.actions import Timing, action
from rules.fields import Choice, Fields, Flag, Whole
from tests.quartermaster.routes import ROUTES
from tests.releases.surface import api, product, python
from tests.releases.surface.offers import losses, promised
from tests.releases.surface.prompts import carried_by

GONE = object()


def lost(was, now):
    """As a test would find it, after a snapshot of `was` had been to disk."""
    return "; ".join(losses(json.loads(json.dumps(promised(was))), now))


def check(found, expected):
    assert (found.endswith(expected) and ";" not in found) if expected else found == "", found


def body(name):
    return {"content": {"json": {"schema": {"$ref": f"#/components/schemas/{name}"}}}}


DOCUMENT = {
    "paths": {
        "/items/": {
            "post": {
                "operationId": "add",
                "parameters": [{"in": "query", "name": "search", "schema": {"type": "string"}}],
                "requestBody": body("Asked"),
                "responses": {"201": body("Item")},
            }
        }
    },
    "components": {
        "schemas": {
            "Asked": {
                "type": "object",
                "properties": {
                    "name": {"type": "string", "maxLength": 80},
                    "kind": {"type": "string", "enum": ["gun", "tool"], "default": "gun"},
                    "count": {"type": "integer", "minimum": 0, "nullable": True},
                    "stats": {"anyOf": [{"$ref": "/One"}, {"$ref": "/Other"}]},
                },
                "required": ["name"],
            },
            "One": {"x-system": "one", "title": "One: stats", "type": "object", "properties": {"ws": {}}},
            "Other": {"x-system": "two", "title": "Two: stats", "type": "object", "properties": {"ws": {}}},
            "Item": {
                "type": "object",
                "properties": {
                    "id": {"type": "string"},
                    "states": {"type": "array", "items": {"type": "string", "enum": ["working", "faulty"]}},
                },
                "required": ["id"],
            },
        }
    },
}
POST, SCHEMAS = "paths /items/ post", "components schemas"
ASKED, GIVEN = f"{SCHEMAS} Asked properties", f"{SCHEMAS} Item properties"
PAGE = {"in": "query", "name": "page", "schema": {}}
SEARCH = DOCUMENT["paths"]["/items/"]["post"]["parameters"]


@pytest.mark.parametrize(
    ("place", "value", "expected"),
    [
        (POST, GONE, "POST /items/ is gone"),
        (f"{POST} parameters", [], "query search is gone"),
        (f"{POST} parameters", [*SEARCH, PAGE | {"required": True}], "query page is new, and needed"),
        (f"{POST} responses", {"200": body("Item")}, "gives 201 is gone"),
        (f"{POST} requestBody required", True, "takes json is now needed"),
        (f"{ASKED} count", GONE, "count is gone"),
        (f"{ASKED} count nullable", GONE, "count no longer takes null"),
        (f"{ASKED} count minimum", 1, "count now starts at 1"),
        (f"{ASKED} count maximum", 99, "count now stops at 99"),
        (f"{ASKED} name maxLength", 79, "name now stops at 79"),
        (f"{ASKED} name type", "integer", "name no longer takes string"),
        (f"{ASKED} name enum", ["Axe"], "name no longer takes anything else"),
        (f"{ASKED} kind enum", ["gun"], "kind no longer takes tool"),
        (f"{ASKED} kind default", "tool", "kind now defaults to tool"),
        (f"{SCHEMAS} Asked required", ["name", "kind"], "kind is now needed"),
        (f"{SCHEMAS} One properties ws", GONE, "one stats > ws is gone"),
        (f"{GIVEN} states", GONE, "states is gone"),
        (f"{GIVEN} states items enum", ["working"], "each no longer gives faulty"),
        (f"{GIVEN} id nullable", True, "id may now give null"),
        (f"{GIVEN} id type", "integer", "id may now give integer"),
        (f"{SCHEMAS} Item required", [], "id may now be left out"),
        ("paths /more/", DOCUMENT["paths"]["/items/"], ""),
        (f"{POST} parameters", [*SEARCH, PAGE], ""),
        (f"{ASKED} lid", {"type": "object", "properties": {"size": {}}, "required": ["size"]}, ""),
        (f"{ASKED} count type", "number", ""),
        (f"{ASKED} name maxLength", GONE, ""),
        (f"{ASKED} kind enum", ["gun", "tool", "mod"], ""),
        (f"{ASKED} kind enum", GONE, ""),
        (f"{SCHEMAS} Asked required", [], ""),
        (f"{GIVEN} weight", {"type": "string"}, ""),
        (f"{GIVEN} states items enum", ["working", "faulty", "lost"], ""),
        (f"{SCHEMAS} Item required", ["id", "states"], ""),
    ],
)
def test_the_api(place, value, expected):
    later, (*steps, key) = deepcopy(DOCUMENT), place.split()
    parent = reduce(getitem, steps, later)
    parent.pop(key) if value is GONE else parent.update({key: value})

    check(lost(api.operations(DOCUMENT), api.operations(later)), expected)


@pytest.mark.parametrize(
    ("dropped", "expected"),
    [({"GET /login/", "POST /login/"}, "/login/ is gone"), ({"POST /login/"}, "/login/ > POST is gone")],
)
def test_pages(dropped, expected):
    every, fewer = product.pages(ROUTES), product.pages(each for each in ROUTES if str(each) not in dropped)

    assert (lost(every, fewer), lost(fewer, every)) == (expected, "")


SERVE = {"file": {}, "--lan": {"action": "store_true"}, "--port": {"default": 80, "choices": [80, 81]}}


def command(arguments):
    parser = argparse.ArgumentParser()
    for name, options in arguments.items():
        if options is not GONE:
            parser.add_argument(name, **options)
    return product.flags(parser)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"--lan": GONE}, "--lan is gone"),
        ({"--lan": {}}, "--lan is now a value"),
        ({"--port": {"choices": [80]}}, "--port no longer takes 81"),
        ({"--port": {"default": 81}}, "--port now defaults to 81"),
        ({"--port": {"required": True}}, "--port is now needed"),
        ({"folder": {}}, "argument 2 is new, and needed"),
        ({"folder": {"nargs": "?"}, "--demo": {}, "--port": {"default": 80}}, ""),
    ],
)
def test_a_command(changes, expected):
    check(lost(command(SERVE), command(SERVE | changes)), expected)


def test_the_environment(tmp_path):
    def reading(*names):
        lines = ["import environ", *(f"environ.Env().str({name!r}, '')" for name in names)]
        (tmp_path / "settings.py").write_text("\n".join(lines))
        return product.environment(tmp_path / "settings.py")

    both, one = reading("QUARTERMASTER_URL", "DATABASE_URL"), reading("DATABASE_URL")

    assert (lost(both, one), lost(one, both)) == ("QUARTERMASTER_URL is gone", "")


METRES, PACE = Whole("metres", "Metres", high=9), Choice("pace", "Pace", options={"walk": "", "run": ""})


@action("Move", METRES, PACE)
def move(play):
    pass


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"name": "go"}, "move is gone"),
        ({"gm_only": True}, "move is now for the GM only"),
        ({"timing": Timing.PROMPT}, "move is now an answer"),
        ({"inputs": Fields(METRES)}, "pace is gone"),
        ({"inputs": Fields(replace(METRES, high=8), PACE)}, "metres now stops at 8"),
        ({"inputs": Fields(replace(METRES, required=True), PACE)}, "metres is now needed"),
        ({"inputs": Fields(METRES, replace(PACE, options={"walk": ""}))}, "pace no longer takes run"),
        ({"inputs": Fields(METRES, PACE, Whole("up", "Up", required=True))}, "up is new, and needed"),
        ({"inputs": Fields(PACE, replace(METRES, high=99), Flag("crawl", "Crawl")), "label": "Go"}, ""),
    ],
)
def test_an_action(changes, expected):
    check(lost(product.actions([move]), product.actions([replace(move, **changes)])), expected)


@pytest.mark.parametrize(
    ("name", "carried", "expected"),
    [
        ("dodge", {"strike": {"hits": 1}, "held": True}, "evade is gone"),
        ("evade", {"strike": {"hits": 1}}, "evade > held is gone"),
        ("evade", {"strike": {"blows": 1}, "held": True}, "evade > strike.hits is gone"),
        ("evade", {"strike": {"hits": 2, "mode": "burst"}, "held": False, "round": 1}, ""),
    ],
)
def test_a_prompt(name, carried, expected):
    was = {"action": "evade", "carried": {"strike": {"hits": 1}, "held": True}}

    check(lost(carried_by([was]), carried_by([{"action": name, "carried": carried}])), expected)


GEAR = """
from dataclasses import dataclass
from decimal import Decimal
LIMIT = 9
def give(item, to, count=1, *, quietly=False): ...
def _weigh(item): ...
@dataclass
class Item:
    name: str
    weight: int = 0
    def drop(self): ...
"""
MOVED = "from kit.moved import LIMIT, Item, give"


def package(folder, **modules):
    (folder / "kit").mkdir(parents=True)
    for name, source in {"__init__": "", **modules}.items():
        (folder / "kit" / f"{name}.py").write_text(source)
    return python.packages(folder, ["kit"])


@pytest.mark.parametrize(
    ("modules", "expected"),
    [
        ({"moved": GEAR}, "kit > gear is gone"),
        ({"gear": GEAR.replace("LIMIT", "MOST")}, "LIMIT is gone"),
        ({"gear": GEAR.replace("def give", "def hand")}, "give is gone"),
        ({"gear": GEAR.replace("def drop", "def fall")}, "Item > drop is gone"),
        ({"gear": GEAR.replace("quietly", "softly")}, "give > quietly is gone"),
        ({"gear": GEAR.replace("count=1", "count")}, "count is now needed"),
        ({"gear": GEAR.replace("count=1", "count=2")}, "count now defaults to 2"),
        ({"gear": GEAR.replace("count=1, *", "*, count=1")}, "count is no longer in place 3"),
        ({"gear": GEAR.replace("count=1", "by=None, count=1")}, "count is no longer in place 3"),
        ({"gear": GEAR.replace("*,", "*, by,")}, "by is new, and needed"),
        ({"gear": GEAR.replace("int = 0", "int")}, "__init__ > weight is now needed"),
        ({"gear": MOVED, "moved": GEAR.replace("quietly", "softly")}, "gear > give > quietly is gone"),
        ({"gear": MOVED, "moved": GEAR}, ""),
        ({"gear": GEAR.replace("count=1", "count=1, by=None").replace("to,", "to=None,")}, ""),
        ({"gear": GEAR.replace("_weigh", "_lift").replace("from decimal import Decimal", "")}, ""),
        ({"gear": GEAR.replace("class Item", "class Thing") + "@dataclass\nclass Item(Thing): ..."}, ""),
    ],
)
def test_python(tmp_path, modules, expected):
    check(lost(package(tmp_path / "was", gear=GEAR), package(tmp_path / "now", **modules)), expected)
