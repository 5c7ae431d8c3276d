from rules.applying import changed_gear
from rules.effects import Corrode, Patch
from rules.gear import Gear, Kind

VEST = Gear("vest", "Vest", Kind.ARMOUR, equipped=True, profile={"armour": 4, "covers": ("body", "head")})


def corroded(*bites):
    item = VEST
    for location, amount in bites:
        item = changed_gear(item, Corrode("vest", location, amount))
    return item


def test_corrosion_adds_up_in_one_place():
    vest = corroded(("body", 1), ("body", 2))

    assert (vest.armour_at("body"), vest.armour_at("head")) == (1, 4)


def test_armour_loses_no_more_than_it_has_and_nothing_where_it_does_not_cover():
    assert corroded(("body", 3), ("body", 9), ("left_leg", 2)).armour_lost == {"body": 4}


def test_a_patch_gives_it_all_back():
    assert changed_gear(corroded(("body", 3)), Patch("vest")) == VEST
