from dataclasses import replace

import pytest

from rules.errors import NotAllowed
from rules.gear import Kind
from tests.rules.builders import item
from tests.rules.dark_heresy.attacks.duel import Duel, blade, gun
from tests.rules.previews import press


def magazines(quantity=2):
    return item("magazine", Kind.CONSUMABLE, ammunition="shot", quantity=quantity)


@pytest.mark.parametrize(
    ("weapon", "mode", "lowest"),
    [
        (gun(), "standard", 96),
        (gun(), "burst", 94),
        (gun(), "full_auto", 94),
        (gun("unreliable"), "standard", 91),
        (gun("reliable"), "burst", 100),
    ],
)
def test_a_jam_misses_however_good_the_shot(weapon, mode, lowest):
    below, at = (Duel(weapon, bs=120).attack(roll, mode=mode).result for roll in (lowest - 1, lowest))

    assert (below["hit"], below["jammed"]) == (True, False)
    assert (at["hit"], at["jammed"]) == (False, True)


@pytest.mark.parametrize("weapon", [gun("unreliable", quality="best"), gun("simple"), blade()])
def test_some_weapons_never_jam(weapon):
    assert not Duel(weapon).attack(100).result["jammed"]


def test_a_jammed_weapon_is_cleared_by_a_test_and_then_reloaded():
    fight = Duel(gun(), magazines())
    fight.attack(97)
    fight.next_round()
    with pytest.raises(NotAllowed, match="gun is jammed"):
        fight.attack(weapon="gun")

    press(fight, "Kael", "Clear the jam", 41)
    assert not fight.item("gun").usable
    fight.next_round()
    press(fight, "Kael", "Clear the jam", 40)
    assert (fight.item("gun").usable, fight.item("gun").charges_left) == (True, 0)

    fight.next_round()
    press(fight, "Kael", "Reload")
    assert (fight.item("gun").charges_left, fight.item("magazine").quantity) == (30, 1)


@pytest.mark.parametrize(
    ("roll", "waiting"), [(90, []), (91, [("Kael", "overheat")]), (100, [("Kael", "overheat")])]
)
def test_overheating_replaces_jams_from_91(roll, waiting):
    fight = Duel(gun("overheats"))

    fight.attack(roll)

    assert (fight.waiting(), fight.item("gun").usable) == (waiting, True)


def test_an_overheating_weapon_can_be_dropped_and_picked_up():
    fight = Duel(gun("overheats"))
    fight.attack(91)

    fight.answer("overheat", choice="drop")
    assert not fight.item("gun").carried
    press(fight, "Kael", "Pick it up")
    assert fight.item("gun").in_effect


def test_holding_on_to_it_takes_its_damage():
    fight = Duel(gun("overheats"))
    fight.attack(91)

    fight.answer("overheat", 6, choice="hold")

    assert fight.wounds("Kael") == 6 + 3 - 3


def test_a_slow_reload_takes_its_full_actions():
    fight = Duel(gun(reload="2_full"), magazines())
    fight.attack(80)
    left = []

    for _ in range(2):
        fight.next_round()
        fight.act("Kael", "reload")
        left.append(fight.item("gun").charges_left)

    assert left == [29, 30]


def test_a_reload_needs_carried_ammunition():
    fight = Duel(gun(reload="half"))
    fight.attack(80)

    with pytest.raises(NotAllowed, match="no shot ammunition"):
        fight.act("Kael", "reload")


def test_a_thrown_blade_does_not_jam():
    knife = item("knife", Kind.WEAPON, profile={"class": "thrown", "damage": "1d5", "range": 5})

    result = Duel(knife, bs=90).attack(96).result

    assert (result["hit"], result["jammed"]) == (True, False)


def test_a_weapon_that_has_been_given_away_burns_nobody():
    fight = Duel(gun("overheats"))
    fight.attack(91)
    fight.scene.sheets["Mira"] = replace(fight["Mira"], gear=fight["Kael"].gear)
    fight.scene.sheets["Kael"] = replace(fight["Kael"], gear=())

    fight.answer("overheat", choice="drop")

    assert fight.item("gun").usable
