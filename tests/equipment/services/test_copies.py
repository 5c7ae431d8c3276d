from campaign.models import Character
from campaign.services.characters import delete_character
from campaign.services.talents import add_talent
from equipment.services.copies import copy_character
from equipment.services.health import deal_damage
from equipment.services.items import edit_item
from tests.scenes import sheet_of


def copy(table, character):
    return Character.objects.get(id=copy_character(table.actor(), character).result["id"])


def test_a_weight_changed_by_hand_is_copied(table, kael):
    edit_item(table.actor(), table.item(kael, "Gun", weight=5), {"weight": 3})

    assert sheet_of(copy(table, kael)).load.carried == sheet_of(kael).load.carried == 3


def test_a_copy_is_unhurt_and_unplayed_with_talents_and_containers_of_its_own(table, kael):
    table.item(kael, "Knife", container=table.item(kael, catalogue="backpack"))
    add_talent(table.actor(), kael, {"name": "Duellist"})
    deal_damage(table.actor(), kael, 5)

    twin = copy(table, kael)

    assert (twin.health, twin.controls.count(), twin.talents.get().name) == ({}, 0, "Duellist")
    assert twin.items.get(name="Knife").container.character == twin


def test_no_name_is_used_twice_after_a_removal(table):
    cultist = table.character("Cultist")
    second = copy(table, cultist)
    copy(table, cultist)
    delete_character(table.actor(), second)

    assert copy(table, cultist).name == "Cultist 4"
