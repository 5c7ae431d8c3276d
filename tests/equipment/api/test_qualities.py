from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.campaign.api.client import Api, each
from tests.cast import Table
from tests.visitor import Visitor, nothing_changes

KEEN = {
    "name": "Well honed",
    "sort": "weapon",
    "lines": [{"target": "damage", "amount": 2, "when": ["melee"]}],
}


def test_a_gm_writes_one_and_can_send_back_what_was_read(table):
    gm, path = Api(table.gm), f"campaigns/{table.campaign.id}/qualities/"

    made = gm.create(path, **KEEN)
    edited = gm.patch(f"qualities/{made['id']}/", **made | {"reminder": "Sharp."})

    assert (made["key"], made["automated"]) == ("well_honed", True)
    assert made["words"] == ["+2 damage when it is a melee attack."]
    assert (edited["lines"], edited["version"]) == (KEEN["lines"], 2)
    assert gm.patch(f"qualities/{made['id']}/", 409, **made)["code"] == "stale"
    assert Api(table.rival).list(f"{path}?house=true&search=HONED") == [edited]
    dead = [{"target": "damage", "amount": 2, "when": ["melee", "ranged"]}]
    assert list(gm.patch(f"qualities/{made['id']}/", 400, lines=dead)["errors"]["lines"]) == ["0"]


def test_the_games_own_can_be_read_and_replaced_but_not_changed(db):
    table = Table.lay("dark_heresy")
    gm, path = Api(table.gm), f"campaigns/{table.campaign.id}/qualities/"
    [balanced] = [found for found in gm.list(f"{path}?sort=weapon") if found["key"] == "balanced"]
    own = f"qualities/{balanced['id']}/"

    assert Api(table.player).get(own) == balanced
    Api(table.outsider).get(own, 404)
    gm.delete(own, 409)
    replacement = gm.create(path, **balanced | {"lines": [{"target": "parrying", "amount": 20}]})
    assert (replacement["replaces"], replacement["words"]) == (True, ["+20 to parry."])
    assert each("key", gm.list(f"{path}?sort=weapon")).count("balanced") == 1
    gm.delete(f"qualities/{replacement['id']}/")
    assert gm.get(own) == balanced


def test_a_preview_says_what_saving_would_and_changes_nothing(table):
    gm, path = Api(table.gm), f"campaigns/{table.campaign.id}/qualities/"
    made = gm.create(path, **KEEN)
    table.item(table.character(), "Knife", traits=["Well honed"])

    with nothing_changes():
        tried = gm.post(f"{path}preview/", quality=made["id"], grants=[{"word": "nonesuch"}])

    assert tried["problems"] == {"grants.0": "There is no quality called “nonesuch”."}
    assert (tried["words"]["lines.0"], tried["used_by"]) == (made["words"][0], ["Kael’s Knife"])
    assert gm.get(f"{path}vocabulary/")["checks"]["melee"] == "it is a melee attack"


def test_a_screen_reads_them_once(table):
    kael = table.character()
    table.item(kael, "Knife", traits=["Well honed"])
    visitor = Visitor(table.gm)

    for page in (("sheet", kael), *((name, table.campaign) for name in ("dashboard", "armoury", "workshop"))):
        with CaptureQueriesContext(connection) as captured:
            visitor.visit(*page)
        assert sum("campaign_housequality" in query["sql"] for query in captured) <= 1, page
