"""The powers on a character's sheet."""

import pytest

from tests.cast import Table
from tests.visitor import Visitor, nothing_changes


@pytest.fixture
def table(db):
    return Table.lay("dark_heresy")


@pytest.fixture
def nim(table):
    return table.character("Nim", players=[table.player], stats={"psy_rating": 2})


def test_a_player_picks_a_ready_power_and_can_cast_it_from_the_sheet(table, nim):
    player = Visitor(table.player)

    player.open("pick-power", nim).save(power="smite")

    sheet = player.visit("sheet", nim)
    assert "Smite Half action · focus +0 · 1d10 + 1 × rating" in sheet.text
    assert ">Cast</button>" in sheet.html
    assert "Smite" not in player.open("pick-power", nim).text


def test_a_gm_writes_a_power_and_corrects_its_figures(table, nim):
    gm = Visitor(table.gm)
    gm.open("write-power", nim).save({"profile.effect": "bolt", "profile.damage_per_rating": "3"}, name="Hex")
    power = nim.talents.get()
    with nothing_changes():
        gm.open("edit-talent", power).save()

    gm.open("edit-talent", power).save({"profile.modifier": "-20"})

    assert "Hex Half action · focus −20 · 3 × rating" in gm.visit("sheet", nim).text


def test_bad_dice_are_pointed_out_and_nothing_typed_is_lost(table, nim):
    with nothing_changes():
        answer = Visitor(table.gm).open("write-power", nim).submit({"profile.damage": "lots"}, name="Hex")

    assert "not dice" in answer.errors["profile.damage"]
    assert answer.values["name"] == ["Hex"]


def test_a_player_names_a_power_but_sets_none_of_its_figures(table, nim):
    Visitor(table.player).open("write-power", nim).save({"profile.damage": "9d10"}, name="Hex")

    assert "damage" not in nim.talents.get().profile


def test_nobody_else_on_the_side_can_add_one(table, nim):
    with nothing_changes():
        assert Visitor(table.companion).press("pick-power", nim, power="smite").status == 403
