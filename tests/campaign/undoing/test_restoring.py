"""Undo puts back just what its entry changed, and keeps every limit."""

from dataclasses import replace

import pytest

from campaign.errors import Conflict
from campaign.models import Character, Condition, Side, Talent
from campaign.services.campaigns import create_side, delete_side, edit_campaign
from campaign.services.characters import create_character, delete_character, edit_character
from campaign.services.conditions import add_condition, end_condition
from campaign.services.talents import add_talent, remove_talent
from campaign.undo import InTheWay, undo, undo_with_dependents
from equipment.models import CatalogueEntry, Item
from equipment.services.catalogue import add_entry, delete_entry
from equipment.services.giving import give_item
from equipment.services.health import deal_damage
from equipment.services.items import add_item, discard_item, edit_item
from equipment.services.using import spend_from
from tests.cast import reloaded
from tests.scenes import refused


@pytest.fixture
def kael(table):
    return table.character(players=[table.player])


def test_a_wrong_stat_is_undone_after_a_wound_and_another_stat(table, kael):
    mistake = edit_character(table.actor(), kael, {"stats": {"ws": 5}})
    deal_damage(table.actor(table.player), kael, 3)
    edit_character(table.actor(table.player), kael, {"stats": {"bs": 70}, "role": "Scout"})

    undo(table.actor(), mistake)

    kael = reloaded(kael)
    assert (kael.stats["ws"], kael.stats["bs"], kael.role, kael.health) == (50, 70, "Scout", {"injury": 3})


def test_a_later_change_to_the_same_stat_is_in_the_way_and_can_go_with_it(table, kael):
    mistake = edit_character(table.actor(), kael, {"stats": {"ws": 5}})
    edit_character(table.actor(), kael, {"stats": {"ws": 6}})
    deal_damage(table.actor(), kael, 3)

    with refused(InTheWay, "Kael is edited"):
        undo(table.actor(), mistake)
    both = undo_with_dependents(table.actor(), mistake)
    assert (reloaded(kael).stats["ws"], reloaded(kael).health) == (50, {"injury": 3})

    undo(table.actor(), both)
    assert reloaded(kael).stats["ws"] == 6


def test_one_setting_is_undone_and_the_next_stays(table):
    before = dict(table.campaign.settings)
    first = edit_campaign(table.actor(), {"settings": {"power_drain": "every_game"}})
    edit_campaign(table.actor(), {"name": "Vraks"})

    undo(table.actor(), first)

    assert (reloaded(table.campaign).settings, reloaded(table.campaign).name) == (before, "Vraks")


def test_fields_that_go_together_are_not_undone_apart(table, kael):
    gun = table.item(kael, "Gun", charges=6, charges_left=2)
    bigger = edit_item(table.actor(), gun, {"charges": 30})
    edit_item(table.actor(), gun, {"charges_left": 30})
    spend_from(table.actor(), gun, 1)

    with refused(InTheWay):
        undo(table.actor(), bigger)


def test_a_side_does_not_return_under_a_name_that_has_been_taken(table):
    removal = delete_side(table.actor(), Side.objects.get(id=create_side(table.actor(), "Cult").result["id"]))
    create_side(table.actor(), "CULT")

    with refused(InTheWay):
        undo(table.actor(), removal)


LIMITED = {
    Side: (lambda gm, kael, name: create_side(gm, name), delete_side),
    Character: (lambda gm, kael, name: create_character(gm, {"name": name}), delete_character),
    Talent: (lambda gm, kael, name: add_talent(gm, kael, {"name": name}), remove_talent),
    Condition: (lambda gm, kael, name: add_condition(gm, kael, {"name": name}), end_condition),
    CatalogueEntry: (lambda gm, kael, name: add_entry(gm, {"name": name}), delete_entry),
    Item: (lambda gm, kael, name: add_item(gm, kael, {"name": name}), discard_item),
}


@pytest.mark.parametrize("model", LIMITED)
def test_a_deletion_is_not_undone_past_a_limit(table, kael, model, monkeypatch):
    add, remove = LIMITED[model]
    add(table.actor(), kael, "first")
    monkeypatch.setattr(model, "limit", replace(model.limit, most=model.objects.count()))
    deletion = remove(table.actor(), model.objects.get(name="first"))
    addition = add(table.actor(), kael, "second")

    with refused(Conflict, "at most .* Make room first"):
        undo(table.actor(), deletion)

    undo(table.actor(), addition)
    undo(table.actor(), deletion)
    assert model.objects.filter(name="first").exists()


def test_thirty_sides_is_the_most_however_they_come(table):
    made = [create_side(table.actor(), f"Side {number}") for number in range(28)]
    deletion = delete_side(table.actor(), Side.objects.get(id=made[0].result["id"]))
    create_side(table.actor(), "One more")

    with refused(Conflict, "at most 30 sides"):
        undo(table.actor(), deletion)


def test_a_gift_does_not_come_back_to_hands_that_are_full(table, kael, monkeypatch):
    monkeypatch.setattr(Item, "limit", replace(Item.limit, most=1))
    gift = give_item(table.actor(), table.item(kael, "Knife"), table.party)
    table.item(kael, "Rope")

    with refused(Conflict, "Make room first"):
        undo(table.actor(), gift)


def test_an_old_wound_s_undo_does_not_heal_a_new_one_of_the_same_size(table, kael):
    old = deal_damage(table.actor(table.player), kael, 3)
    deal_damage(table.actor(), kael, -3)
    deal_damage(table.actor(), kael, 3)

    with pytest.raises(InTheWay, match="A later change is in the way: “Kael"):
        undo(table.actor(table.player), old)


def test_a_later_change_to_the_same_field_is_out_of_the_way_once_it_is_undone(table, kael):
    unhurt = reloaded(kael).health
    first = deal_damage(table.actor(), kael, 3)
    undo(table.actor(), deal_damage(table.actor(), kael, 2))

    undo(table.actor(), first)

    assert reloaded(kael).health == unhurt
