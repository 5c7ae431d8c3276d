"""The powers that a character knows."""

import pytest

from tests.campaign.api.client import Api
from tests.cast import Table


@pytest.fixture
def table(db):
    return Table.lay("dark_heresy")


@pytest.fixture
def talents(table):
    return f"characters/{table.character(players=[table.player]).id}/talents/"


def test_a_player_learns_a_ready_power_with_its_figures(table, talents):
    smite = Api(table.player).create(talents, power="smite")

    assert (smite["name"], smite["kind"], smite["profile"]["effect"]) == ("Smite", "power", "bolt")


def test_a_gm_changes_one_figure_and_the_rest_stay(table, talents):
    gm = Api(table.gm)
    hex_ = gm.create(talents, name="Hex", kind="power", profile={"effect": "bolt", "damage": "2d10"})

    changed = gm.patch(f"talents/{hex_['id']}/", profile={"modifier": -20})

    assert changed["profile"] == hex_["profile"] | {"modifier": -20}
    assert changed["profile"]["damage"] == "2d10"


def test_only_a_gm_sets_the_figures(table, talents):
    player = Api(table.player)
    smite = player.create(talents, power="smite")

    player.post(talents, 403, power="crush", profile={"damage": "9d10"})
    player.patch(f"talents/{smite['id']}/", 403, profile={"damage": "9d10"})

    assert player.list(talents) == [smite]


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({"power": "fireball"}, "smite"),
        ({"kind": "power"}, "name"),
        ({"power": "smite", "profile": {"damage": "lots"}}, "damage"),
        ({"power": "smite", "profile": {"minimum_rating": 0}}, "minimum_rating"),
        ({"name": "Hardy", "profile": {"effect": "bolt"}}, "effect"),
    ],
)
def test_a_bad_power_is_refused_with_what_is_wrong(table, talents, body, named):
    gm = Api(table.gm)

    assert named in str(gm.post(talents, 400, **body))
    assert gm.list(talents) == []


def test_a_power_does_not_turn_into_anything_else(table, talents):
    gm = Api(table.gm)
    path = f"talents/{gm.create(talents, power='smite')['id']}/"

    gm.patch(path, 400, kind="talent")
    gm.patch(path, 400, power="crush")


def test_a_game_without_powers_refuses_them(db):
    table = Table.lay("inquisitor")

    Api(table.gm).post(f"characters/{table.character().id}/talents/", 400, name="Hex", kind="power")
