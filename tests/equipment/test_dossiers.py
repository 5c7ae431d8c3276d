from decimal import Decimal

import pytest

from campaign.services.characters import edit_character
from equipment.dossiers import Glimpse, dossiers
from equipment.services.giving import give_item
from rules.systems import systems
from tests.cast import Table
from tests.scenes import sheet_of

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("system", systems())
def test_load_is_weight_times_quantity_of_what_is_really_carried(system):
    table = Table.lay(system)
    kael = table.character()
    table.item(kael, "Gun", weight=4)
    table.item(kael, "Pack", weight="0.4", quantity=3)
    table.item(kael, "Dropped axe", weight=7, hindrances=["dropped"])
    table.item(kael, catalogue="bionic-arm", equipped=True)
    give_item(table.actor(), table.item(kael, "Anvil", weight=50), table.party)

    assert sheet_of(kael).load.carried == Decimal("5.2")


@pytest.mark.parametrize(
    ("system", "traits", "equipped", "counted"),
    [
        ("dark_heresy", [], True, 5),
        ("dark_heresy", [], False, 10),
        ("dark_heresy", ["power_armour"], True, 10),
        ("inquisitor", [], True, 10),
        ("wrath_glory", [], True, 10),
    ],
)
def test_only_dark_heresy_halves_worn_armour(system, traits, equipped, counted):
    table = Table.lay(system)
    kael = table.character()
    table.item(kael, "Plate", kind="armour", weight=10, traits=traits, equipped=equipped)

    assert sheet_of(kael).load.carried == counted


def test_a_briefcase_carries_ten_kilograms_free():
    table = Table.lay("dark_heresy")
    kael = table.character()
    table.item(kael, "Ledgers", weight=10, container=table.item(kael, catalogue="briefcase"))

    assert sheet_of(kael).load.carried == 2


@pytest.mark.parametrize(
    ("weight", "status", "move"),
    [("36", "ok", 3), ("36.1", "encumbered", 2), ("72", "encumbered", 2), ("72.1", "overloaded", 0)],
)
def test_dark_heresy_limits_follow_the_strength_and_toughness_bonuses(weight, status, move):
    table = Table.lay("dark_heresy")
    kael = table.character(stats={"s": 39, "t": 30, "ag": 30})
    table.item(kael, "Crate", weight=weight)

    loaded = sheet_of(kael)

    assert (loaded.load.status, loaded.rules.derived(loaded.sheet)["half_move"]) == (status, move)


@pytest.mark.parametrize(("weight", "speed"), [(110, 4), (111, 3), (135, 3), (136, 2), (900, 1)])
def test_inquisitor_takes_a_point_of_speed_for_each_25_points_over(table, weight, speed):
    kael = table.character(stats={"s": 60, "i": 60})
    table.item(kael, "Crate", weight=weight)

    assert table.campaign.rules.derived(sheet_of(kael).sheet)["speed"] == speed


def test_wrath_and_glory_has_no_limit():
    table = Table.lay("wrath_glory")
    kael = table.character()
    table.item(kael, "Crate", weight=900)

    assert (sheet_of(kael).load.limit, sheet_of(kael).load.status) == (None, "ok")


@pytest.mark.parametrize("system", systems())
def test_the_gm_can_set_a_limit_by_hand(system):
    table = Table.lay(system)
    kael = table.character()
    table.item(kael, "Crate", weight=11)

    edit_character(table.actor(), kael, {"load_limit": 10})

    assert (sheet_of(kael).load.limit, sheet_of(kael).load.status) == (10, "encumbered")


def test_a_rival_gets_only_a_glimpse(table, kael):
    loaded = sheet_of(kael)

    assert loaded.as_seen_by(table.viewer(table.companion)) is loaded
    assert isinstance(loaded.as_seen_by(table.viewer(table.rival)), Glimpse)


def test_any_number_of_sheets_load_in_five_queries(table, kael, mira, vex, django_assert_num_queries):
    for character in (kael, mira, vex):
        table.item(character, catalogue="knife")

    with django_assert_num_queries(5):
        loads = [
            each.load.carried for each in dossiers(table.campaign.rules, table.campaign.characters.all())
        ]

    assert loads == [3, 3, 3]
