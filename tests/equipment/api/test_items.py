import pytest

from tests.campaign.api.client import Api, each
from tests.cast import Table


@pytest.fixture
def table(db):
    return Table.lay("dark_heresy")


@pytest.fixture
def kael(table):
    return table.character(players=[table.player])


def test_weights_are_exact_and_have_no_trailing_zeros(table, kael):
    player, items = Api(table.player), f"characters/{kael.id}/items/"
    player.create(items, name="Gun", weight="4.000")
    player.create(items, name="Pack", weight=0.4, quantity=3)

    assert each("weight", player.list(items)) == ["4", "0.4"]
    assert player.get(f"characters/{kael.id}/")["load"]["carried"] == "5.2"


def test_an_item_copies_its_entry_under_whatever_is_given(table, kael):
    item = Api(table.gm).create(
        f"characters/{kael.id}/items/", catalogue="plasma-pistol", profile={"range": 30}, fault_chance=40
    )

    assert (item["name"], item["fault_chance"], item["power_left"]) == ("Plasma pistol", 40, 3)
    assert (item["profile"]["range"], item["profile"]["penetration"]) == (30, 7)
    assert (item["character"], item["side"], item["used"], item["usable"]) == (kael.id, None, False, True)


def test_an_item_can_be_sent_back_as_it_was_read(table, kael):
    gm, path = Api(table.gm), f"items/{table.item(kael, catalogue='auspex').id}/"
    item = gm.get(path)

    assert gm.patch(path, **item) == item


@pytest.mark.parametrize("none", [None, 0])
def test_null_or_zero_takes_a_counter_away(table, kael, none):
    pistol = table.item(kael, catalogue="plasma-pistol")

    item = Api(table.gm).patch(f"items/{pistol.id}/", power_lasts=none, charges=none)

    assert [item[name] for name in ("power_lasts", "power_left", "charges", "charges_left")] == [None] * 4


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("weight", "-1"),
        ("weight", "0.0001"),
        ("fault_chance", 101),
        ("quantity", 10**30),
        ("catalogue", "no-such-thing"),
        ("container", "madeup"),
        ("traits", [{}]),
        ("modifiers", [{"target": [], "amount": 1}]),
        ("hindrances", ["cursed"]),
        ("profile", {"damage": "1d0"}),
    ],
)
def test_an_impossible_figure_is_named(table, kael, field, value):
    refusal = Api(table.gm).post(f"characters/{kael.id}/items/", 400, name="Gun", **{field: value})

    assert list(refusal["errors"]) == [field]
    assert not kael.items.exists()


def test_only_a_gm_overrides_a_containers_capacity(table, kael):
    path = f"characters/{kael.id}/items/"
    body = {"name": "Anvil", "weight": "11", "container": table.item(kael, catalogue="briefcase").id}

    assert Api(table.gm).post(path, 409, **body)["code"] == "not_allowed"
    Api(table.player).post(path, 403, **body, override=True)
    assert Api(table.gm).create(path, **body, override=True)["container"] == body["container"]


def test_gear_that_cannot_stack_can_be_added_separately(table):
    gm, stash = Api(table.gm), f"sides/{table.party.id}/items/"

    gm.create(stash, catalogue="auspex", quantity=2, separately=True)

    assert each("quantity", gm.list(stash)) == [1, 1]


def test_part_of_a_stack_goes_to_the_stash(table, kael):
    player, packs = Api(table.player), table.item(kael, "Pack", quantity=3)

    player.post(f"items/{packs.id}/give/", side=table.party.id, quantity=2)

    [stashed] = player.list(f"sides/{table.party.id}/items/")
    assert (stashed["quantity"], stashed["side"], stashed["character"]) == (2, table.party.id, None)
    assert each("quantity", player.list(f"characters/{kael.id}/items/")) == [1]


def test_a_gift_goes_to_one_holder(table, kael):
    gm, path = Api(table.gm), f"items/{table.item(kael, 'Pack').id}/give/"

    assert gm.post(path, 400) == gm.post(path, 400, character=kael.id, side=table.party.id)


def test_shots_are_spent_and_reloaded_from_what_is_carried(table, kael):
    player = Api(table.player)
    gun = table.item(kael, "Gun", kind="weapon", charges=6, ammunition="slug")
    slugs = table.item(kael, "Slugs", kind="consumable", ammunition="slug")
    player.post(f"items/{slugs.id}/count/", amount=2)

    player.post(f"items/{gun.id}/spend/", amount=6)
    assert player.post(f"items/{gun.id}/spend/", 409)["code"] == "not_allowed"
    player.post(f"items/{gun.id}/reload/")

    assert player.get(f"items/{gun.id}/")["charges_left"] == 6
    assert player.get(f"items/{slugs.id}/")["quantity"] == 2


def test_a_discarded_item_stays_gone(table, kael):
    player, path = Api(table.player), f"items/{table.item(kael, 'Pack').id}/"
    player.delete(path)

    assert player.patch(path, 404, name="Pack", version=1)["code"] == "not_found"


def test_an_items_description_and_qualities_include_its_mods(table, kael):
    sword = table.item(kael, "Sword", kind="weapon", profile={"class": "melee", "damage": "1d10"})
    table.item(kael, "Mono", kind="mod", fitted_to=sword)

    shown = Api(table.player).get(f"items/{sword.id}/")

    assert (shown["description"], each("label", shown["qualities"])) == ("1d10 · Pen 2", ["Mono"])


def test_traits_and_talents_are_taken_as_written_and_come_back_marked(table, kael):
    player, sheet = Api(table.player), f"characters/{kael.id}/"

    gun = player.create(f"{sheet}items/", name="Gun", traits=["Proven (3)", "TWIN-linked", "Soul drinker"])
    talents = [player.create(f"{sheet}talents/", name=name) for name in ("mighty shot", "Cook")]

    assert gun["traits"] == ["proven_3", "twin_linked", "soul_drinker"]
    assert [(each["label"], each["automated"]) for each in gun["qualities"]] == [
        ("Proven (3)", True),
        ("Twin-linked", True),
        ("Soul drinker", False),
    ]
    assert gun["warnings"] == ["Not known to this game, so shown only as a reminder: Soul drinker."]
    assert [(each["automated"], len(each["warnings"])) for each in talents] == [(True, 0), (False, 1)]
