import re

import pytest
from django.contrib.staticfiles import finders
from django.core.management import call_command

from tests.campaign.api.client import ROOT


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
