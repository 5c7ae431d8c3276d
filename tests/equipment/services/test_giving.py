from equipment.services.giving import give_item
from equipment.services.items import edit_item
from equipment.services.using import spend_from, use_item
from tests.cast import reloaded


def test_loot_keeps_its_used_mark_power_and_faults(table, plasma, vex):
    table.game()
    use_item(table.actor(), plasma)
    edit_item(table.actor(), plasma, {"state": "faulty", "power_left": 1, "equipped": True})

    give_item(table.actor(table.player), plasma, vex)

    loot = reloaded(plasma)
    assert (loot.holder, loot.used, loot.power_left, loot.state) == (vex, True, 1, "faulty")
    assert not loot.equipped


def test_a_container_goes_with_its_contents(table, kael):
    pack = table.item(kael, catalogue="backpack")
    pouch = table.item(kael, catalogue="belt-pouch", container=pack)
    knife = table.item(kael, catalogue="knife", container=pouch)

    give_item(table.actor(), pouch, table.party)

    assert (reloaded(pack).holder, reloaded(pouch).container) == (kael, None)
    assert (reloaded(knife).holder, reloaded(knife).container) == (table.party, pouch)


def test_parts_of_a_stack_gather_in_one_stack(table, kael, mira):
    grenades = table.item(kael, catalogue="frag-grenade", quantity=5)

    give_item(table.actor(), grenades, mira, 1)
    give_item(table.actor(), grenades, mira, 2)

    assert (reloaded(grenades).quantity, mira.items.get().quantity) == (2, 3)


def test_the_opened_one_of_a_stack_stays_behind(table, kael, mira):
    medikits = table.item(kael, catalogue="medikit", quantity=2)
    spend_from(table.actor(), medikits, 4)

    give_item(table.actor(), medikits, mira, 1)

    assert (reloaded(medikits).charges_left, mira.items.get().charges_left) == (2, 6)


def test_a_fresh_gift_does_not_join_a_stack_that_is_used_up(table, kael, mira):
    table.item(mira, catalogue="medikit", quantity=0, charges_left=0)

    give_item(table.actor(), table.item(kael, catalogue="medikit", quantity=2), mira, 1)

    assert mira.items.get(quantity=1).charges_left == 6
