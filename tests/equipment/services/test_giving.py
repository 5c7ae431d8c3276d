import pytest

from campaign.models import Side
from campaign.services.campaigns import create_side
from campaign.undo import undo
from equipment.services.giving import give_item
from equipment.services.items import edit_item
from equipment.services.using import spend_from, use_item
from rules.errors import NotAllowed
from tests.cast import reloaded
from tests.scenes import log_of, refused
from tests.visitor import Visitor, address, nothing_changes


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


def test_a_whole_stack_joins_one_that_matches_and_an_undo_parts_them(table, kael, mira):
    grenades, theirs = (table.item(each, catalogue="frag-grenade", quantity=3) for each in (kael, mira))

    gift = give_item(table.actor(table.player), grenades, mira)
    assert (gift.result["id"], mira.items.get().quantity, kael.items.count()) == (theirs.id, 6, 0)

    undo(table.actor(table.player), gift)
    assert (kael.items.get().quantity, mira.items.get().quantity) == (3, 3)


@pytest.mark.parametrize(
    ("slug", "own"),
    [("medikit", {"charges_left": 2}), ("frag-grenade", {"notes": "Blessed"}), ("knife", {})],
)
def test_what_has_something_of_its_own_stays_itself(table, kael, mira, slug, own):
    table.item(mira, catalogue=slug)
    gift = table.item(kael, catalogue=slug, **own)

    give_item(table.actor(), gift, mira)

    assert (reloaded(gift).holder, mira.items.count()) == (mira, 2)


def test_pouches_are_not_given_away_from_under_their_contents(table, kael, mira):
    pouches = table.item(kael, "Pouch", kind="container", capacity=2, quantity=3)
    table.item(kael, "Ingot", weight=3, container=pouches)
    give_item(table.actor(), pouches, mira, 1)

    with refused(NotAllowed, "Pouch holds 2 .*would make 3"):
        give_item(table.actor(), pouches, mira, 1)


@pytest.mark.parametrize("second", ["companion", "gm"])
def test_the_second_to_reach_for_something_is_told_who_has_it(table, kael, mira, second):
    auspex = table.item(table.party, "Auspex")
    take = f"{address('give', auspex)}?from={table.party.id}"
    late = Visitor(getattr(table, second))
    assert take in late.visit("item", auspex).html
    Visitor(table.player).post(take, {"to": kael.id})

    with nothing_changes():
        answer = late.post(take, {"to": mira.id})

    assert answer.status == 409
    assert "Someone got to Auspex first. Kael has it now." in answer.text


def test_a_gift_to_or_from_a_side_that_nobody_has_seen_does_not_name_it(table, kael):
    cult = Side.objects.get(id=create_side(table.actor(), "The Hidden Hand").result["id"])
    knife = table.item(kael, "Knife")

    give_item(table.actor(), knife, cult)
    give_item(table.actor(), knife, kael)

    heard = [told.summary for told in log_of(table, table.player)[:2]]
    assert heard == ["Kael receives Knife.", "Kael parts with Knife."]
