from decimal import Decimal

import pytest

from rules.effects import Damage, Unhinder
from rules.gear import Hindrance, Kind
from rules.load import LoadStatus
from rules.modifiers import Modifier
from tests.rules.builders import WRATH_GLORY, cargo, hero, item, worn

EMPTY_GUN = item("gun", Kind.WEAPON, traits=["ranged", "uses_ammo"], hindrances=[Hindrance.OUT_OF_AMMO])


def test_weight_is_totalled_in_full_but_has_no_limit():
    load = WRATH_GLORY.load(hero(cargo(5000), worn("flak", 3, weight=9)))

    assert (load.carried, load.limit, load.status) == (5009, None, LoadStatus.OK)


@pytest.mark.parametrize(("kg", "status"), [(20, LoadStatus.OK), (20.1, LoadStatus.ENCUMBERED)])
def test_the_gm_can_set_a_limit_by_hand(kg, status):
    assert WRATH_GLORY.load(hero(cargo(kg), load_limit=Decimal(20))).status == status


def test_reloading_spends_one_ammo_from_the_character():
    sheet = hero(EMPTY_GUN, health={"ammo": 2})

    outcome = WRATH_GLORY.reload(sheet, EMPTY_GUN)

    assert WRATH_GLORY.reload_objection(sheet, EMPTY_GUN) == ""
    assert outcome.effects == (Unhinder("gun", Hindrance.OUT_OF_AMMO), Damage("Vex", "ammo", 1))
    assert outcome.text == "0 Ammo left"


def test_with_no_ammo_left_there_is_no_reload():
    assert WRATH_GLORY.reload_objection(hero(health={"ammo": 3}), EMPTY_GUN) == "Vex has no Ammo left."


def test_a_bandolier_holds_another_reload():
    bandolier = item("bandolier", Kind.TOOL, modifiers=(Modifier("ammo", 1),))

    assert WRATH_GLORY.reload_objection(hero(bandolier, health={"ammo": 3}), EMPTY_GUN) == ""


def test_a_loaded_gun_is_not_reloaded():
    gun = item("gun", Kind.WEAPON, traits=["ranged", "uses_ammo"])

    assert WRATH_GLORY.reload_objection(hero(gun), gun) == "gun is already full."
