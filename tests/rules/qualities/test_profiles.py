from dataclasses import replace

import pytest

from rules.gear import Fitting, Kind
from rules.modifiers import Modifier
from tests.rules.builders import DARK_HERESY, INQUISITOR, WRATH_GLORY, item, with_house


def described(system, weapon, *mods):
    return system.describe(system.outfit_gear([weapon, *mods])[0])


def test_a_mono_edge_shows_in_the_penetration():
    sword = item("Sword", Kind.WEAPON, profile={"class": "melee", "damage": "1d10+1", "primitive": 7})

    assert described(DARK_HERESY, sword, item("Mono", Kind.MOD, fitted_to="Sword")) == "1d10+1 · Pen 2"


def test_the_weapon_its_mods_and_its_load_all_count_but_not_what_depends_on_the_moment():
    lines = [{"target": "damage", "amount": 1, "when": [each]} for each in ("ranged", "melee", "not aimed")]
    system = with_house(DARK_HERESY, {"name": "Keen", "lines": lines})
    own = (Modifier("damage", 2), Modifier("damage", 50, "against daemons"))
    gun = item("Gun", Kind.WEAPON, traits=["keen"], modifiers=own, profile={"damage": "1d10+3", "range": 30})
    loaded = replace(gun, loaded=Fitting("Heavy slugs", modifiers=(Modifier("damage", 4),)))
    barrel = item("Barrel", Kind.MOD, fitted_to="Gun", modifiers=(Modifier("penetration", 3),))

    assert described(system, loaded, barrel) == "1d10+10 · Pen 3 · 30 m"


def test_armour_penetration_grows_whichever_way_it_was_written():
    extras = (Modifier("ap", 1), Modifier("ed", 1))
    guns = [
        item(
            "Gun",
            Kind.WEAPON,
            modifiers=extras,
            profile={"damage": 10, "extra_dice": 1, "ap": ap, "range": 24},
        )
        for ap in (-2, 2)
    ]

    assert {described(WRATH_GLORY, gun) for gun in guns} == {"10 +2 ED · AP −3 · 24 m"}


@pytest.mark.parametrize(
    ("written", "traits", "shown"),
    [
        ("2_full", [], "Reload 2 Full"),
        ("half", ["twin_linked"], "Reload Full"),
        ("2_full", ["quick_release"], "Reload Full + Half"),
        ("half", ["quick_release"], "Reload Free"),
    ],
)
def test_a_reload_takes_as_long_as_the_gun_now_needs(written, traits, shown):
    gun = item("Gun", Kind.WEAPON, traits=traits, profile={"class": "basic", "reload": written})

    assert described(DARK_HERESY, gun) == shown


def test_a_reload_time_is_shown():
    gun = item("Gun", Kind.WEAPON, profile={"damage": "2d6", "reload": 2})

    assert described(INQUISITOR, gun) == "2d6 · reload 2"
