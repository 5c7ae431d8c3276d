import re
from decimal import Decimal

import pytest

from rules.gear import Kind
from rules.modifiers import clean_modifiers
from rules.qualities.reminders import unheeded
from tests.rules.builders import DARK_HERESY, EVERY_GAME, INQUISITOR, WRATH_GLORY, game_name

CATALOGUES = {system.key: system.data("catalogue") for system in EVERY_GAME}
COUNTS = {"fault_chance", "power_lasts", "charges", "cost"}
TEXTS = {"name": 100, "reminder": 300, "source": 120, "ammunition": 40}
KEYS = {"kind", "weight", "capacity", "traits", "profile", "modifiers", "availability", *COUNTS, *TEXTS}

# Fault chance, and how many games the power lasts.
STARTING_FIGURES = {
    "bolt-pistol": (15, None),
    "boltgun": (15, None),
    "storm-bolter": (20, None),
    "heavy-bolter": (20, None),
    "psycannon": (5, None),
    "assault-cannon": (30, 2),
    "plasma-pistol": (25, 3),
    "plasma-gun": (25, 3),
    "meltagun": (15, 2),
    "flamer": (10, 2),
    "needle-pistol": (10, None),
    "heavy-stubber": (10, None),
    "chainsword": (10, 6),
    "power-sword": (10, 4),
    "shock-maul": (5, 4),
    "refractor-field": (15, 3),
    "power-armour": (10, 4),
    "auspex": (5, 6),
    "bionic-arm": (5, None),
    "mechadendrite": (5, None),
}
NEVER_TEST = (
    "lasgun",
    "laspistol",
    "autogun",
    "autopistol",
    "shotgun",
    "knife",
    "sword",
    "flak-armour",
    "carapace-armour",
)


@pytest.fixture(params=EVERY_GAME, ids=game_name)
def system(request):
    return request.param


@pytest.fixture
def catalogue(system):
    return CATALOGUES[system.key]


def with_trait(catalogue, trait):
    return {slug: entry for slug, entry in catalogue.items() if trait in entry.get("traits", ())}


def test_every_entry_is_well_formed(catalogue):
    for slug, entry in catalogue.items():
        assert re.fullmatch("[a-z]+(-[a-z]+)*", slug)
        assert {"name", "kind"} <= set(entry) <= KEYS, slug
        assert all(0 < len(entry[key]) <= TEXTS[key] for key in TEXTS if key in entry), slug
        assert all(type(entry[key]) is int and entry[key] > 0 for key in COUNTS if key in entry), slug
        assert all(Decimal(entry[key].strip()) > 0 for key in ("weight", "capacity") if key in entry), slug
        assert ("capacity" in entry) == (entry["kind"] == Kind.CONTAINER), slug


def test_every_entry_is_valid_in_its_game(system, catalogue):
    for slug, entry in catalogue.items():
        profile, modifiers = entry.get("profile", {}), entry.get("modifiers", [])
        assert system.profile.merge({}, profile, "profile") == profile, slug
        assert len(clean_modifiers(modifiers, system.modifier_targets)) == len(modifiers), slug
        assert entry["availability"] in system.availability.options, slug
        assert ("cost" in entry) == (system is not INQUISITOR), slug


def people(system):
    """The ready enemies and the demo's characters, each with their talents and what they carry."""
    listed = system.data("enemies") | system.data("demo")["characters"]
    return [
        (key, [each for each in one.get("talents", ()) if "name" in each], one.get("items") or one["gear"])
        for key, one in listed.items()
    ]


def test_no_entry_has_an_unknown_word_or_lacks_a_rating(system, catalogue):
    for slug, entry in catalogue.items():
        words = entry.get("traits", [])
        assert unheeded(system.lexicon, words) == [], slug
        assert words == [system.lexicon.word(each).word for each in words], slug


def test_every_mod_does_something_or_says_what_the_table_does(catalogue):
    mods = [entry for entry in catalogue.values() if entry["kind"] == Kind.MOD]

    assert [each["name"] for each in mods if not {"traits", "modifiers", "reminder"} & set(each)] == []


def test_every_talent_is_known_with_its_rating_or_says_what_it_does(system):
    for key, talents, _ in people(system):
        for talent in talents:
            rated, described = system.lexicon.talent(talent["name"]), {"modifiers", "reminder"} & set(talent)
            assert not (rated.lacks_rating or described) if rated else described, (key, talent)


def test_nobody_has_more_than_two_weapons_in_hand(system, catalogue):
    for key, _, gear in people(system):
        drawn = [catalogue[each["catalogue"]]["kind"] for each in gear if each.get("equipped")]
        assert drawn.count(Kind.WEAPON) <= 2, key


def test_everyone_in_dark_heresy_is_trained_in_the_weapons_that_they_carry():
    for key, talents, gear in people(DARK_HERESY):
        known = filter(None, (DARK_HERESY.lexicon.talent(each["name"]) for each in talents))
        training = " ".join(each.kind for each in known if each.key == "weapon_training")
        entries = (CATALOGUES["dark_heresy"].get(each.get("catalogue"), {}) for each in gear)
        groups = {entry.get("profile", {}).get("group", "") for entry in entries}
        assert [each for each in groups if each not in training] == [], key


def test_there_is_enough_of_every_kind_to_equip_a_warband(catalogue):
    assert len({entry["name"] for entry in catalogue.values()}) == len(catalogue) >= 55
    assert {entry["kind"] for entry in catalogue.values()} >= set(Kind) - {Kind.OTHER}


def test_the_starting_fault_and_power_figures_are_the_same_in_every_game(catalogue):
    figures = {
        slug: (entry.get("fault_chance"), entry.get("power_lasts")) for slug, entry in catalogue.items()
    }

    assert {slug: figures[slug] for slug in STARTING_FIGURES} == STARTING_FIGURES
    assert {figures[slug] for slug in NEVER_TEST} == {(None, None)}


def test_the_toolkit_allows_repairs_and_can_neither_fail_nor_change_the_odds(catalogue):
    assert catalogue["toolkit"]["traits"] == ["toolkit"]
    assert not {"fault_chance", "power_lasts", "modifiers"} & set(catalogue["toolkit"])


def test_every_weapon_is_either_melee_or_ranged(catalogue):
    weapons = [slug for slug, entry in catalogue.items() if entry["kind"] == Kind.WEAPON]

    assert sorted([*with_trait(catalogue, "melee"), *with_trait(catalogue, "ranged")]) == sorted(weapons)


def test_a_melee_weapon_is_simple_exactly_when_it_never_tests(catalogue):
    for slug, entry in with_trait(catalogue, "melee").items():
        assert ("simple" in entry["traits"]) == ("fault_chance" not in entry), slug


def test_a_ranged_weapon_is_a_gun_that_uses_ammunition_or_a_simple_grenade(catalogue):
    guns, grenades = with_trait(catalogue, "uses_ammo"), with_trait(catalogue, "grenade")

    assert sorted([*guns, *grenades]) == sorted(with_trait(catalogue, "ranged"))
    assert all("simple" in entry["traits"] and "charges" not in entry for entry in grenades.values())
    assert set(with_trait(catalogue, "plasma")) == {"plasma-pistol", "plasma-gun"}


@pytest.mark.parametrize("system", [INQUISITOR, DARK_HERESY], ids=game_name)
def test_where_shots_are_counted_every_gun_has_a_clip_and_ammunition_to_fill_it(catalogue):
    guns = with_trait(catalogue, "uses_ammo").values()
    reloads = [
        entry for entry in catalogue.values() if entry["kind"] == Kind.CONSUMABLE and "ammunition" in entry
    ]

    assert all("charges" in gun for gun in guns)
    assert not any("charges" in entry for entry in reloads)
    assert {gun["ammunition"] for gun in guns} == {entry["ammunition"] for entry in reloads}


@pytest.mark.parametrize("system", [WRATH_GLORY], ids=game_name)
def test_where_shots_are_not_counted_ammunition_raises_the_ammo_carried(system, catalogue):
    assert not any(
        {"charges", "ammunition"} & set(gun) for gun in with_trait(catalogue, "uses_ammo").values()
    )
    for slug in ("bandolier", "ammo-backpack"):
        [modifier] = clean_modifiers(catalogue[slug]["modifiers"], system.modifier_targets)
        assert (modifier["target"], modifier["when"]) == ("ammo", "")


def test_wrath_and_glory_force_fields_are_armour_that_stacks():
    fields = [entry for entry in CATALOGUES["wrath_glory"].values() if entry["kind"] == Kind.FORCE_FIELD]

    assert all("stacks" in entry["traits"] and entry["profile"]["armour"] for entry in fields)
