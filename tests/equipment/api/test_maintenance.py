import pytest

from tests.campaign.api.client import Api, each
from tests.cast import reloaded


@pytest.fixture
def gm(table):
    return Api(table.gm)


@pytest.fixture
def kael(table):
    table.item(table.party, "Tools", traits=["toolkit"])
    return table.character(stats={"sg": 60})


@pytest.fixture
def bolter(table, kael):
    return table.item(kael, "Bolter", fault_chance=15, state="faulty")


def test_repair_options_give_exact_odds_best_first(table, gm, kael, bolter):
    adept = table.character("Adept", stats={"sg": 70}, maintenance_skill="skilled")

    options = gm.get(f"items/{bolter.id}/repair-options/")

    assert [(option["by"], option["odds"]) for option in options] == [
        (adept.id, {"fixed": "7/10", "unchanged": "3/10", "botched": "0"}),
        (kael.id, {"fixed": "9/20", "unchanged": "1/2", "botched": "1/20"}),
    ]


def test_whoever_has_tried_is_listed_only_on_request_and_with_the_reason(gm, kael, bolter):
    gm.post(f"items/{bolter.id}/repair/", by=kael.id, dice=[46])

    assert gm.get(f"items/{bolter.id}/repair-options/") == []
    [option] = gm.get(f"items/{bolter.id}/repair-options/?everyone=true")
    assert option["objections"] == ["Kael has already tried this one."]


def test_nobody_may_try_while_a_game_is_played(table, gm, kael, bolter):
    table.game()

    assert gm.get(f"items/{bolter.id}/repair-options/") == []
    assert gm.post(f"items/{bolter.id}/repair/", 409, by=kael.id)["code"] == "not_allowed"


def test_a_ruling_makes_someone_skilled_with_one_item(gm, kael, bolter):
    gm.post(f"items/{bolter.id}/ruling/", character=kael.id, knows=True)

    assert each("skilled", gm.get(f"items/{bolter.id}/repair-options/")) == [True]


def test_servicing_a_side_mends_its_gear(table, gm, bolter):
    gm.post(f"sides/{table.party.id}/service/")

    assert reloaded(bolter).state == "working"


def test_a_jam_can_be_settled_as_a_fault(table, gm, kael):
    gun = table.item(kael, "Gun", hindrances=["jammed"])

    gm.post(f"items/{gun.id}/settle/", verdict="fault")

    assert gm.get(f"items/{gun.id}/").items() >= {"state": "faulty", "hindrances": []}.items()


def test_an_improvised_supply_gives_half_rounded_up(table, gm):
    adept = table.character("Adept", maintenance_skill="skilled")
    field = table.item(adept, "Field", power_lasts=3, power_left=0)
    gm.post(f"games/{table.game().id}/end/", power_source=True)

    gm.post(f"items/{field.id}/recharge/", 409, source="facilities")
    gm.post(f"items/{field.id}/recharge/", source="improvised", by=adept.id)

    assert reloaded(field).power_left == 2


def test_recovery_heals_and_rewards(table, gm, kael):
    gm.post(f"characters/{kael.id}/damage/", amount=9)
    plan = {"character": kael.id, "healed": {"injury": 4}, "experience": 100}

    gm.post(f"campaigns/{table.campaign.id}/recover/", recoveries=[plan])

    assert gm.get(f"characters/{kael.id}/").items() >= {"damage": 5, "experience": 100}.items()


@pytest.mark.parametrize("recoveries", [[{"character": "madeup"}], [None], [7], {}])
def test_a_bad_recovery_is_named(table, gm, recoveries):
    refusal = gm.post(f"campaigns/{table.campaign.id}/recover/", 400, recoveries=recoveries)

    assert list(refusal["errors"]) == ["recoveries"]
