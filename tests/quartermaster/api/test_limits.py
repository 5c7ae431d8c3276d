from tests.campaign.api.client import Api
from tests.cast import Table


def test_a_weapon_rolls_at_most_100_dice(table):
    gm, items = Api(table.gm), f"characters/{table.character().id}/items/"

    gm.create(items, name="Lance", profile={"damage": "100d6"})
    refusal = gm.post(items, expect=400, name="Lance", profile={"damage": "101d6"})

    assert refusal["errors"] == {"profile": {"damage": ["Roll between 1 and 100 dice."]}}


def test_a_pool_of_more_than_100_dice_is_refused_before_any_is_asked_for(db):
    table = Table.lay("wrath_glory")
    gm, kael = Api(table.gm), f"characters/{table.character().id}/"
    for name in ("Blessed", "Anointed", "Exalted"):
        gm.create(f"{kael}talents/", name=name, modifiers=[{"target": "strength", "amount": 40}])

    refusal = gm.post(f"{kael}actions/test/", expect=400, stat="strength", dice=[])

    assert "The most in one roll is 100." in refusal["detail"]


def test_containers_go_10_deep(table):
    gm, items = Api(table.gm), f"characters/{table.character().id}/items/"
    inner = None
    for _ in range(11):
        inner = gm.create(items, name="Box", kind="container", container=inner)["id"]

    refusal = gm.post(items, expect=400, name="Key", container=inner)

    assert refusal["errors"] == {"container": ["Containers go at most 10 deep."]}
    assert len(gm.list(items)) == 11


def test_an_id_that_no_database_could_hold_is_just_an_unknown_one(table):
    refusal = Api(table.gm).get(f"campaigns/{table.campaign.id}/forecast/?side=%00", expect=400)

    assert refusal["errors"] == {"side": ["This campaign has no such side."]}
