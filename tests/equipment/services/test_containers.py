from decimal import Decimal

import pytest

from equipment.services.items import count_item, discard_item, edit_item
from rules.errors import NotAllowed
from tests.cast import reloaded
from tests.scenes import blamed_on, refused, sheet_of


@pytest.fixture
def pack(table, kael):
    return table.item(kael, "Pack", kind="container", weight=1, capacity=5)


@pytest.fixture
def pouch(table, kael, pack):
    return table.item(kael, "Pouch", kind="container", weight="0.5", container=pack)


def test_nested_containers_are_all_weighed_and_shown(table, kael, pouch):
    for name in ("Flask", "Icon"):
        table.item(kael, name, weight="0.5", container=pouch)

    load = sheet_of(kael).load

    assert load.carried == Decimal("2.5")
    assert [(line.gear.name, line.depth) for line in load.lines] == [
        ("Pack", 0),
        ("Pouch", 1),
        ("Flask", 2),
        ("Icon", 2),
    ]


def test_a_pack_cannot_go_inside_itself_or_its_own_pouch(table, pack, pouch):
    for container in (pack, pouch):
        with blamed_on("container"):
            edit_item(table.actor(), pack, {"container": container})


def test_only_ones_own_containers_hold_things(table, mira, plasma, pack):
    with blamed_on("container"):
        table.item(mira, "Flask", container=pack)
    with blamed_on("container"):
        edit_item(table.actor(), pack, {"container": plasma})


def test_a_container_takes_its_capacity_and_no_more(table, kael, pouch):
    shot = table.item(kael, "Shot", weight="0.5", quantity=9, container=pouch)

    with refused(NotAllowed, "Pack holds 5 pts, and that would make 5.5"):
        count_item(table.actor(), shot, 1)


def test_a_container_that_the_gm_overfilled_can_be_emptied_bit_by_bit(table, kael, pack):
    bricks = table.item(kael, "Brick", weight=4, quantity=3)
    edit_item(table.actor(override=True), bricks, {"container": pack})

    count_item(table.actor(table.player), bricks, -1)

    assert reloaded(bricks).quantity == 2


def test_containers_go_only_ten_deep(table, kael):
    box = None
    for _ in range(11):
        box = table.item(kael, "Box", kind="container", container=box)

    with blamed_on("container"):
        table.item(kael, "Box", container=box)


def test_discarding_a_container_tips_out_what_it_held(table, kael, pack, pouch):
    flask = table.item(kael, "Flask", container=pouch)

    discard_item(table.actor(), pouch)

    assert reloaded(flask).container == pack


def test_a_full_container_stays_a_container(table, pack, pouch):
    with blamed_on("kind"):
        edit_item(table.actor(), pack, {"kind": "tool"})


def test_an_item_is_equipped_or_packed_but_never_both(table, kael, pack):
    knife = table.item(kael, "Knife", equipped=True)

    edit_item(table.actor(), knife, {"container": pack})
    assert not reloaded(knife).equipped

    edit_item(table.actor(), knife, {"equipped": True})
    assert reloaded(knife).container is None
