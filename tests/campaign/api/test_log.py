import pytest

from tests.campaign.api.client import Api, each
from tests.cast import reloaded


@pytest.fixture
def log(table):
    return f"campaigns/{table.campaign.id}/log/"


def wound(api, character, *amounts):
    return [api.post(f"characters/{character.id}/damage/", amount=amount)["id"] for amount in amounts]


def follow(api, path):
    ids = []
    while path:
        page = api.get(path)
        ids, path = ids + each("id", page["results"]), page["next"]
    return ids


def test_a_verb_answers_with_the_entry_that_the_log_then_holds(table, log):
    gm, kael = Api(table.gm), table.character()

    entry = gm.post(f"characters/{kael.id}/damage/", amount=3)

    assert entry == gm.list(log)[0] == gm.get(f"log/{entry['id']}/")
    assert (entry["kind"], entry["user"], entry["characters"]) == ("character.damage", "gm", [kael.id])
    assert (entry["dice"], entry["prompts"], entry["undoes"]) == ([], [], None)


def test_a_verb_that_changes_nothing_has_no_id(table):
    assert Api(table.gm).post(f"sides/{table.party.id}/service/")["id"] is None


def test_the_log_reads_in_either_direction_with_no_gaps(table, log):
    gm = Api(table.gm)
    first, *later = wound(gm, table.character(), 1, 2, 3, 4, 5, 6)

    newest_first = follow(gm, f"{log}?page_size=2")

    assert newest_first[:5] == later[::-1]
    assert follow(gm, f"{log}?page_size=2&after={first}") == later
    assert follow(gm, f"{log}?page_size=2&after=") == newest_first[::-1]


def test_previous_leads_to_the_entries_on_the_other_side_of_the_page(table, log):
    gm = Api(table.gm)
    first, *later = wound(gm, table.character(), 1, 2, 3)

    second_page = gm.get(gm.get(f"{log}?page_size=2")["next"])

    assert second_page["results"][0]["id"] == first
    assert follow(gm, second_page["previous"]) == later


def test_a_secret_entry_is_as_good_as_made_up(table, log):
    player = Api(table.player)
    [secret] = wound(Api(table.gm), table.character(hidden=True), 1)

    assert secret not in follow(player, log)
    assert player.get(f"{log}?after={secret}", 400) == player.get(f"{log}?after=madeup", 400)
    assert list(player.get(f"{log}?before=%00", 400)["errors"]) == ["before"]


def test_a_reader_keeps_their_place_when_a_character_is_hidden(table, log):
    gm, kael, other = Api(table.gm), table.character(), table.character("Vex")
    [place] = wound(gm, kael, 1)
    gm.patch(f"characters/{kael.id}/", hidden=True)

    later = wound(gm, other, 1)

    assert follow(Api(table.player), f"{log}?after={place}") == later


def test_undo_names_what_is_in_the_way_and_a_gm_can_go_back_past_it(table):
    gm, kael = Api(table.gm), table.character()
    first, _, last = wound(gm, kael, 1, 2, 3)

    assert gm.post(f"log/{last}/undo/")["undoes"] == last
    assert gm.post(f"log/{first}/undo/", 409)["code"] == "conflict"
    gm.post(f"log/{first}/undo-back-to/")
    assert gm.get(f"characters/{kael.id}/")["damage"] == 0


def test_a_service_record_holds_only_what_concerns_its_subject(table):
    gm, kael = Api(table.gm), table.character()
    auspex = table.item(kael, "Auspex")
    wound(gm, table.character("Vex"), 1)

    assert each("kind", gm.list(f"characters/{kael.id}/record/")) == ["item.add", "character.create"]
    assert each("kind", gm.list(f"items/{auspex.id}/record/")) == ["item.add"]


def test_a_preview_lists_what_each_undo_would_take_and_holds_it_to_that(table):
    gm, kael, mira = Api(table.gm), table.character(), table.character("Mira")
    [first], [other], [second] = wound(gm, kael, 1), wound(gm, mira, 2), wound(gm, kael, 3)

    preview = gm.get(f"log/{first}/undo-preview/")
    assert each("id", preview["with_dependents"]) == [second, first]
    assert each("id", preview["back_to"]) == [second, other, first]
    assert not any(each("undone", gm.list(f"campaigns/{table.campaign.id}/log/")))

    [third] = wound(gm, kael, 4)
    gm.post(f"log/{first}/undo-with-dependents/", listed=[second, first], expect=409)
    gm.post(f"log/{first}/undo-back-to/", listed=[second, other, first], expect=409)
    gm.post(f"log/{first}/undo-with-dependents/", listed=[third, second, first])

    assert (reloaded(kael).health, reloaded(mira).health) == ({}, {"injury": 2})
