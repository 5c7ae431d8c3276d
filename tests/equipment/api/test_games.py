import pytest

from tests.campaign.api.client import Api, each
from tests.cast import reloaded


@pytest.fixture
def kael(table):
    return table.character(players=[table.player])


@pytest.fixture
def pistol(table, kael):
    return table.item(kael, catalogue="plasma-pistol")


@pytest.fixture
def game(table, pistol):
    """Under way, with the pistol used."""
    path = f"games/{table.game().id}/"
    Api(table.player).post(f"items/{pistol.id}/use/")
    return path


@pytest.mark.parametrize(
    ("system", "stats", "odds", "passing"),
    [
        ("inquisitor", {"sg": 60}, "3/5", [60]),
        ("dark_heresy", {"int": 45}, "9/20", [45]),
        # Two dice make 3 Icons only with a six and a four or better: 5 ways in 36.
        ("wrath_glory", {"intellect": 2}, "5/36", [6, 4]),
    ],
)
def test_gear_is_used_breaks_down_and_is_repaired(table, system, stats, odds, passing):
    gm, player = Api(table.gm), Api(table.player)
    campaign = f"campaigns/{gm.create('campaigns/', name='Ashes', system=system)['id']}/"
    player.post(f"invitations/{gm.create(f'{campaign}invitations/')['code']}/accept/")
    adept = gm.create(
        f"{campaign}characters/", name="Adept", stats=stats, maintenance_skill="skilled", players=["player"]
    )["id"]
    player.create(f"characters/{adept}/items/", name="Tools", kind="tool", traits=["toolkit"])
    pistol = player.create(f"characters/{adept}/items/", catalogue="plasma-pistol")["id"]
    game = f"games/{gm.create(f'{campaign}games/', played_on='2031-03-01')['id']}/"

    player.post(f"items/{pistol}/use/")
    gm.post(f"{game}end/")
    assert player.get(game).items() >= {"status": "maintenance", "pending_fault_tests": [pistol]}.items()
    gm.post(f"{game}fault-tests/", dice=[25])
    assert player.get(f"items/{pistol}/").items() >= {"state": "faulty", "power_left": 2}.items()
    [option] = player.get(f"items/{pistol}/repair-options/")
    assert (option["by"], option["odds"]["fixed"], option["odds"]["botched"]) == (adept, odds, "0")
    player.post(f"items/{pistol}/repair/", by=adept, dice=passing)
    gm.post(f"{game}close/")

    assert player.get(f"items/{pistol}/").items() >= {"usable": True, "used": False}.items()
    topics = each("topic", player.get(f"{game}report/")["sections"])
    assert topics == ["circumstances", "faults", "power", "repairs"]
    assert gm.create(f"{campaign}games/")["roster"] == [adept]


def test_one_game_is_open_at_a_time_whatever_the_gm_says(table, game):
    assert (
        Api(table.gm).post(f"campaigns/{table.campaign.id}/games/", 409, override=True)["code"] == "conflict"
    )


def test_whoever_is_taken_off_the_roster_tests_nothing(table, game):
    gm = Api(table.gm)

    assert gm.patch(game, roster=[])["roster"] == []
    gm.post(f"{game}end/")
    assert gm.get(game)["pending_fault_tests"] == []


def test_the_switches_vary_by_side_and_can_be_revised(table, pistol, game):
    gm = Api(table.gm)
    gm.post(f"{game}end/", fault_tests=False, sides={table.party.id: {"recharge": True}})
    assert reloaded(pistol).power_left == 3

    gm.post(f"{game}circumstances/", recharge=False)

    assert reloaded(pistol).power_left == 2
    assert gm.get(game)["circumstances"][table.party.id]["fault_tests"] is False


def test_a_misspelt_switch_is_named(table, game):
    refusal = Api(table.gm).post(f"{game}end/", 400, sides={table.party.id: {"recharging": True}})

    assert refusal["errors"] == {"sides": {table.party.id: {"recharging": ["There is no such field."]}}}


def test_the_used_list_is_ticked_at_once(table, kael, pistol, game):
    gm, auspex = Api(table.gm), table.item(kael, catalogue="auspex")

    gm.post(f"campaigns/{table.campaign.id}/tick-used/", used=[auspex.id], unused=[pistol.id])

    assert each("used", gm.list(f"characters/{kael.id}/items/")) == [False, True]


def test_closing_waits_for_the_tests_unless_overridden(table, game):
    gm = Api(table.gm)
    gm.post(f"{game}end/")

    assert gm.post(f"{game}close/", 409)["code"] == "not_allowed"
    gm.post(f"{game}close/", override=True)
    assert gm.get(game)["status"] == "closed"


def test_returning_to_base_closes_the_game_with_full_power(table, pistol, game):
    gm = Api(table.gm)

    gm.post(f"{game}return-to-base/")

    assert (gm.get(game)["status"], reloaded(pistol).power_left) == ("closed", 3)
