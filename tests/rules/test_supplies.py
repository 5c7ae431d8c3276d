import pytest

from rules.effects import MarkUsed, SetCharges, Unhinder, UseUp
from rules.gear import Hindrance, Kind, State
from rules.supplies import needs_reload, reload, reload_objection, shortage, spend
from tests.rules.builders import acolyte, item


def autogun(left, **details):
    return item("autogun", Kind.WEAPON, charges=24, charges_left=left, ammunition="solid shot", **details)


def magazines(quantity, name="magazines", ammunition="solid shot", **details):
    return item(name, Kind.CONSUMABLE, quantity=quantity, ammunition=ammunition, **details)


def test_a_burst_can_take_the_last_rounds():
    assert shortage(autogun(6), 6) == ""
    assert spend(autogun(6), 6).effects == (MarkUsed("autogun"), SetCharges("autogun", 0))


@pytest.mark.parametrize(("left", "said"), [(5, "5"), (0, "none")])
def test_a_burst_longer_than_the_clip_is_refused(left, said):
    assert shortage(autogun(left), 6) == f"autogun has {said} left, and that takes 6."


def test_a_faulty_weapon_cannot_spend_its_shots():
    assert shortage(autogun(24, state=State.FAULTY), 1) == "autogun is faulty."


def test_spending_more_than_is_left_by_the_gms_leave_stops_at_none():
    assert spend(autogun(2), 6).result == {"left": 0}


def test_an_item_with_no_charges_is_taken_from_its_stack():
    outcome = spend(item("grenade", Kind.CONSUMABLE, quantity=3), 1)

    assert outcome.effects == (MarkUsed("grenade"), UseUp("grenade", 1))
    assert outcome.result == {"left": 2}


def test_the_only_grenade_cannot_be_thrown_twice():
    assert shortage(item("grenade", Kind.WEAPON, quantity=1), 1) == ""
    assert shortage(item("grenade", Kind.WEAPON, quantity=0), 1) == "grenade is used up."


def test_the_last_match_in_a_book_opens_the_next_book():
    outcome = spend(item("matches", Kind.CONSUMABLE, quantity=2, charges=20, charges_left=1), 1)

    assert outcome.effects == (MarkUsed("matches"), UseUp("matches", 1), SetCharges("matches", 20))


def test_the_last_match_of_all_leaves_an_empty_book():
    outcome = spend(item("matches", Kind.CONSUMABLE, charges=20, charges_left=1), 1)

    assert outcome.effects == (MarkUsed("matches"), SetCharges("matches", 0))


def test_one_unit_of_ammunition_fills_the_weapon():
    gun = autogun(3)
    sheet = acolyte(gun, magazines(2), magazines(1, "spares", "Solid Shot"))

    outcome = reload(sheet, gun)

    assert reload_objection(sheet, gun) == ""
    assert set(outcome.effects) == {
        SetCharges("autogun", 24),
        UseUp("magazines", 1),
        Unhinder("autogun", Hindrance.OUT_OF_AMMO),
    }
    assert outcome.text == "2 reloads left"


@pytest.mark.parametrize(
    "other",
    [
        magazines(0),
        magazines(2, ammunition="las"),
        magazines(2, hindrances=[Hindrance.DROPPED]),
        item("autopistol", Kind.WEAPON, charges=20, ammunition="solid shot"),
    ],
    ids=["spent", "wrong sort", "dropped", "another gun"],
)
def test_a_reload_needs_the_right_ammunition_at_hand(other):
    gun = autogun(0)

    assert reload_objection(acolyte(gun, other), gun) == "Vex carries no solid shot ammunition."


def test_a_full_weapon_is_not_reloaded():
    gun = autogun(24)

    assert reload_objection(acolyte(gun, magazines(2)), gun) == "autogun is already full."


def test_a_weapon_that_ran_dry_needs_a_reload_even_if_its_shots_are_not_counted():
    assert needs_reload(item("gun", Kind.WEAPON, hindrances=[Hindrance.OUT_OF_AMMO]))
    assert not needs_reload(item("gun", Kind.WEAPON))


def test_a_weapon_that_names_no_ammunition_fills_for_free():
    sling = item("sling", Kind.WEAPON, charges=1, charges_left=0)
    sheet = acolyte(sling, item("rations", Kind.CONSUMABLE))

    assert reload_objection(sheet, sling) == ""
    assert set(reload(sheet, sling).effects) == {
        SetCharges("sling", 1),
        Unhinder("sling", Hindrance.OUT_OF_AMMO),
    }
