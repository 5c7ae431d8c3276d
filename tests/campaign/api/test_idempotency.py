from campaign.models import Receipt, Token
from tests.campaign.api.client import Api
from tests.cast import reloaded


def test_a_repeat_gets_the_first_object_and_makes_no_other(table):
    gm, path = Api(table.gm), f"campaigns/{table.campaign.id}/characters/"

    first = gm.send("post", path, {"name": "Kael", "role": "Scribe"}, expect=201, key="k")

    assert gm.send("post", path, {"role": "Scribe", "name": "Kael"}, expect=201, key="k") == first
    assert table.campaign.characters.count() == 1


def test_a_repeated_edit_is_not_stale(table):
    gm, path, body = Api(table.gm), f"sides/{table.rivals.id}/", {"name": "Cult", "version": 1}

    first = gm.send("patch", path, body, expect=200, key="k")

    assert gm.send("patch", path, body, expect=200, key="k") == first


def test_a_repeated_delete_still_succeeds(table):
    gm, path = Api(table.gm), f"characters/{table.character().id}/"
    gm.send("delete", path, expect=204, key="k")

    assert gm.send("delete", path, expect=204, key="k") is None
    gm.delete(path, 404)


def test_a_repeat_does_not_redo_what_was_undone(table):
    gm, kael = Api(table.gm), table.character()
    first = gm.send("post", f"characters/{kael.id}/damage/", {"amount": 3}, expect=200, key="k")
    gm.post(f"log/{first['id']}/undo/")

    assert gm.send("post", f"characters/{kael.id}/damage/", {"amount": 3}, expect=200, key="k") == first
    assert reloaded(kael).health == {}


def test_a_key_serves_one_request_for_each_user(table):
    gm, kael = Api(table.gm), table.character(players=[table.player])
    path = f"characters/{kael.id}/damage/"
    gm.send("post", path, {"amount": 3}, expect=200, key="k")

    assert gm.send("post", path, {"amount": 4}, expect=409, key="k")["code"] == "key_reused"
    assert Api(table.player).send("post", path, {"amount": 4}, expect=200, key="k")["result"] == {"taken": 7}


def test_an_error_leaves_its_key_unused(table):
    gm, path = Api(table.gm), f"characters/{table.character().id}/damage/"
    gm.send("post", path, {"amount": 3, "track": "pride"}, expect=400, key="k")

    assert gm.send("post", path, {"amount": 3}, expect=200, key="k")["result"] == {"taken": 3}


def test_a_tokens_secret_is_never_kept_for_a_repeat(table):
    gm = Api(table.gm)
    first = gm.send("post", "tokens/", {"name": "Bot"}, expect=201, key="k")

    assert gm.send("post", "tokens/", {"name": "Bot"}, expect=201, key="k") == first | {"secret": None}
    assert first["secret"] not in Receipt.objects.get().answer
    assert Token.objects.filter(name="Bot").count() == 1
