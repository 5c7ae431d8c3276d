from decimal import Decimal

import pytest

from rules.gear import Hindrance, Kind, State
from rules.load import contents_weight, weigh
from tests.rules.builders import EVERY_GAME, cargo, character, game_name, item

PACK = item("pack", Kind.CONTAINER, 1)
POUCH = item("pouch", Kind.CONTAINER, 0.5, container="pack")
TRINKETS = [cargo(0.5, name, container="pouch") for name in ("icon", "seal")]


@pytest.fixture(params=EVERY_GAME, ids=game_name)
def carried(request):
    return lambda *gear: request.param.load(character(request.param, *gear)).carried


def test_load_is_exactly_weight_times_quantity(carried):
    assert carried(item("gun", Kind.WEAPON, 4), cargo(0.4, "packs", quantity=3)) == Decimal("5.2")


def test_carrying_nothing_weighs_nothing(carried):
    assert carried() == 0


def test_a_thrown_grenade_weighs_nothing(carried):
    assert carried(item("grenade", Kind.WEAPON, 0.5, quantity=0)) == 0


def test_containers_count_their_contents_all_the_way_down(carried):
    assert carried(PACK, POUCH, *TRINKETS) == Decimal("2.5")


def test_every_item_is_listed_under_its_container():
    lines = weigh([*TRINKETS, POUCH, PACK, cargo(4, "gun")])

    listed = [(line.gear.name, line.depth) for line in lines]
    assert listed == [("pack", 0), ("pouch", 1), ("icon", 2), ("seal", 2), ("gun", 0)]


def test_a_container_holds_the_weight_of_everything_inside_but_not_its_own():
    gear = [PACK, POUCH, *TRINKETS]

    assert contents_weight(PACK, gear) == Decimal("1.5")
    assert contents_weight(POUCH, gear) == 1


@pytest.mark.parametrize(
    ("hindrance", "weight"), [(Hindrance.DROPPED, 0), (Hindrance.STUCK, 0), (Hindrance.JAMMED, 4)]
)
def test_a_weapon_stops_counting_only_when_it_leaves_the_hand(carried, hindrance, weight):
    assert carried(item("gun", Kind.WEAPON, 4, hindrances=[hindrance])) == weight


def test_a_dropped_pack_takes_its_contents_with_it(carried):
    dropped = item("pack", Kind.CONTAINER, 1, hindrances=[Hindrance.DROPPED])

    assert carried(dropped, POUCH, *TRINKETS, cargo(4)) == 4


@pytest.mark.parametrize(("fitted", "weight"), [(True, 0), (False, 5)])
def test_a_cybernetic_counts_only_until_it_is_fitted(carried, fitted, weight):
    assert carried(item("arm", Kind.CYBERNETIC, 5, equipped=fitted)) == weight


@pytest.mark.parametrize("state", [State.FAULTY, State.BOTCHED, State.DESTROYED])
def test_broken_gear_still_weighs(carried, state):
    assert carried(cargo(4, state=state)) == 4
