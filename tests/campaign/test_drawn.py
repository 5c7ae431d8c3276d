"""Rows are remembered once drawn, and must never be shown out of date or to the wrong reader."""

from equipment.services.items import edit_item
from tests.visitor import Visitor


def test_a_change_to_any_figure_shows_at_once(table):
    kael = table.character()
    gun = table.item(kael, "Gun", kind="weapon", profile={"damage": "2d6"}, weight=5)
    gm = Visitor(table.gm)
    assert "2d6" in gm.visit("sheet", kael).text

    edit_item(table.actor(), gun, {"profile": {"damage": "3d6"}, "state": "faulty"})

    assert "3d6" in gm.visit("sheet", kael).text
    assert "Gun faulty" in gm.visit("dashboard", table.campaign).text


def test_what_was_drawn_for_the_gm_is_not_shown_to_a_rival_or_a_companion(table):
    kael = table.character(role="Interrogator")
    table.item(kael, "Gun", kind="weapon")
    gm = Visitor(table.gm)
    assert "Interrogator" in gm.visit("dashboard", table.campaign).text
    assert "Equip Gun" in gm.visit("sheet", kael).html

    assert "Interrogator" not in Visitor(table.rival).visit("dashboard", table.campaign).text
    assert "Equip Gun" not in Visitor(table.companion).visit("sheet", kael).html
