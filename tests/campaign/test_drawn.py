"""Rows are remembered once drawn, and must never be shown out of date or to the wrong reader."""

import pytest
from django.template import engines

from campaign.journal import Actor
from campaign.templatetags.ui import drawn
from equipment.carried import gear_of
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


@pytest.mark.parametrize("wrapped", [lambda row: row, lambda row: (row,), Actor])
def test_a_model_cannot_be_drawn_from_memory_however_it_is_wrapped(table, wrapped):
    with pytest.raises(TypeError, match="is a model"):
        drawn("parts/log.html", log=wrapped(table.party))


def test_the_gear_that_requests_share_cannot_be_changed(table):
    kael = table.character()
    table.item(kael, "Coat", kind="armour", profile={"armour": 3, "covers": ["chest"]})
    [coat] = gear_of([kael])[kael.id]

    with pytest.raises(TypeError):
        coat.profile["armour"] = 9
    with pytest.raises(AttributeError):
        coat.profile["covers"].append("head")


def test_templates_have_djangos_own_url_tag():
    page = engines["django"].from_string("{% url 'sheet' character_id='kael' as sheet %}[{{ sheet }}]")

    assert page.render() == "[/characters/kael/]"
