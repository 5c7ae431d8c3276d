import pytest

from campaign.errors import Conflict, Stale
from equipment.services.items import add_item, count_item, discard_item, edit_item
from tests.cast import reloaded
from tests.scenes import blamed_on, refused


def test_gear_that_can_break_or_run_flat_is_never_a_stack(table, kael):
    with blamed_on("quantity"):
        table.item(kael, catalogue="boltgun", quantity=2)

    add_item(table.actor(), kael, {"catalogue": "boltgun", "quantity": 2}, separately=True)

    assert [item.quantity for item in kael.items.all()] == [1, 1]


def test_a_stack_cannot_be_given_a_fault_chance(table, kael):
    grenades = table.item(kael, catalogue="frag-grenade", quantity=2)

    with blamed_on("quantity"):
        edit_item(table.actor(), grenades, {"fault_chance": 5})


@pytest.mark.parametrize(("left", "lasts", "after"), [(3, 5, 5), (2, 5, 2), (2, 1, 1), (2, None, None)])
def test_a_power_counter_follows_its_maximum(table, plasma, left, lasts, after):
    edit_item(table.actor(), plasma, {"power_left": left})

    edit_item(table.actor(), plasma, {"power_lasts": lasts})

    assert reloaded(plasma).power_left == after


def test_two_people_counting_from_the_same_screen_both_count(table, kael):
    rations = table.item(kael, catalogue="rations", quantity=5)

    count_item(table.actor(), rations, -2)
    count_item(table.actor(table.player), rations, -1)

    assert reloaded(rations).quantity == 2


def test_a_stale_tab_cannot_overwrite_an_edit(table, plasma):
    edit_item(table.actor(), plasma, {"name": "Old Faithful"}, plasma.version)

    with refused(Stale):
        edit_item(table.actor(), plasma, {"name": "Sunspite"}, plasma.version)


def test_a_stale_tab_cannot_bring_back_a_deleted_item(table, plasma):
    discard_item(table.actor(), plasma)

    with refused(Conflict, "has been deleted"):
        edit_item(table.actor(), plasma, {"name": "Sunspite"}, plasma.version)
