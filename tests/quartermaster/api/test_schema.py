import re

import pytest
from django.contrib.staticfiles import finders
from django.core.management import call_command

from campaign.api.declared import property_of
from rules.combat.actions import Timing
from rules.fields import Choice, Whole
from rules.systems import systems
from tests.campaign.api.client import ROOT, Api


def test_the_schema_is_valid_and_raises_no_warning(tmp_path):
    written = tmp_path / "schema.yaml"

    call_command("spectacular", validate=True, fail_on_warn=True, file=written)

    assert f"{ROOT}items/{{id}}/repair/" in written.read_text("utf-8")


def test_the_schema_tells_a_page_from_a_plain_list_and_a_creation_from_a_verb(db, client):
    paths = client.get(f"{ROOT}schema/?format=json").json()["paths"]

    def answer(path, method, status):
        return paths[ROOT + path][method]["responses"][status]["content"]["application/json"]["schema"]

    assert answer("characters/{id}/items/", "get", "200")["$ref"].endswith("/PaginatedItemList")
    assert answer("characters/{id}/items/", "post", "201")["$ref"].endswith("/Item")
    assert answer("items/{id}/repair-options/", "get", "200")["type"] == "array"
    assert answer("items/{id}/repair/", "post", "200")["$ref"].endswith("/Entry")


def test_the_docs_need_nothing_inline_and_nothing_from_elsewhere(db, client):
    page = client.get(f"{ROOT}docs/").text
    *files, script = re.findall(r'(?:src|href)="([^"]+)"', page)

    assert not re.search("<script>|<style", page)
    assert all(finders.find(address.removeprefix("/static/")) for address in files)
    assert "SwaggerUIBundle(" in client.get(script).text


@pytest.mark.parametrize("path", ["", "relics/", "campaigns", "items/%00/"])
def test_an_unknown_route_is_refused_in_the_usual_shape(db, client, path):
    response = client.post(ROOT + path)

    assert (response.status_code, response.json()["code"]) == (404, "not_found")


def taken_by(document, path):
    schema = document["paths"][ROOT + path]["post"]["requestBody"]["content"]["application/json"]["schema"]
    names = [each["$ref"].rpartition("/")[2] for each in schema.get("anyOf", [schema])]
    return {name: document["components"]["schemas"][name] for name in names}


@pytest.mark.parametrize("system", systems().values(), ids=systems())
def test_every_action_and_answer_is_described_with_all_its_inputs(document, system):
    for name, action in system.fighting.actions.items():
        path = (
            "prompts/{id}/answer/" if action.timing == Timing.PROMPT else f"characters/{{id}}/actions/{name}/"
        )
        shapes = taken_by(document, path).values()
        [shape] = (each for each in shapes if each.get("title") == f"{system.name}: {name}")

        assert {"dice", *(each.key for each in action.inputs)} <= set(shape["properties"])


def test_an_input_is_described_with_its_type_range_default_and_help():
    height = Whole("height", "Height", 2, low=1, high=30, units=("m",), help="From the ledge.")

    assert property_of(height) == {
        "title": "Height",
        "type": "integer",
        "minimum": 1,
        "maximum": 30,
        "default": 2,
        "description": "From the ledge. In m.",
    }


def test_a_choice_of_numbers_says_what_each_means():
    described = property_of(Choice("difficulty", "Difficulty", options={30: "Easy", -20: "Hard"}))

    assert (described["type"], described["enum"]) == ("integer", [30, -20])
    assert described["description"] == "`30`: Easy; `-20`: Hard."


def test_a_stat_can_be_sent_as_null_but_is_never_read_as_null(document):
    components = document["components"]["schemas"]

    assert components["InquisitorStatsRequest"]["properties"]["ws"]["nullable"]
    assert "nullable" not in components["InquisitorStats"]["properties"]["ws"]


def test_a_slug_in_any_script_fits_the_schema(document, table):
    entry = Api(table.gm).create(f"campaigns/{table.campaign.id}/catalogue/", name="Épée")
    described = document["components"]["schemas"]["CatalogueEntry"]["properties"]["slug"]

    assert entry["slug"] == "épée"
    assert re.search(described.get("pattern", ""), entry["slug"], re.ASCII)
