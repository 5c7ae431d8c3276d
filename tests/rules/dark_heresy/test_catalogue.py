"""The tools and cybernetics that come from the Malice Overhaul."""

import pytest

from rules.modifiers import clean_modifiers
from tests.rules.builders import DARK_HERESY

CATALOGUE = DARK_HERESY.data("catalogue")

# Kilograms, price and availability.
TOOLS = {
    "aetheroscope": ("2", 5000, "extremely_rare"),
    "bolt-cutters": ("2", 10, "common"),
    "briefcase": ("2", 8, "average"),
    "gas-canister": ("5", 15, "average"),
    "sanctified-lectitio-divinatus": ("10", 1000, "rare"),
    "lighter": (None, 2, "common"),
    "notebook": (None, 2, "common"),
    "locator-beacon": ("1", 100, "rare"),
    "map": ("1", 10, "average"),
    "matchbook": (None, 1, "ubiquitous"),
    "minesweeper": ("15", 100, "scarce"),
    "personal-radio": ("5", 50, "average"),
    "rope": ("3", 4, "common"),
    "rose-box": ("1", 8, "scarce"),
    "shovel": ("4", 4, "common"),
    "tactical-mirror": ("1", 25, "scarce"),
    "tactical-wedge": ("3", 30, "scarce"),
    "vox-magscope": ("3", 100, "rare"),
    "vox-thief": ("1", 75, "scarce"),
}
CRANIAL_ARMOUR = {
    "cranial-armour-poor": 1,
    "cranial-armour": 1,
    "cranial-armour-good": 2,
    "cranial-armour-best": 2,
}
CYBERNETICS = ("arachnoid-chassis", "mechadendrite", "ballistic-mechadendrite", *CRANIAL_ARMOUR)
PARTLY_OURS = ("auspex", "manacles", "psy-focus", *CYBERNETICS)

ALWAYS = {
    "auspex": [("awareness", 20)],
    "manacles": [("ws", -40), ("bs", -40)],
    "arachnoid-chassis": [("size", 1)],
    "cranial-armour-poor": [("fel", -10)],
}
OFFERED = {
    "auspex": [("tech_use", 0)],
    "bolt-cutters": [("security", 20), ("athletics", 20), ("ag", 20)],
    "sanctified-lectitio-divinatus": [
        (stat, 20) for stat in ("fel", "inf", "commerce", "interrogation", "intimidate")
    ],
    "locator-beacon": [("tech_use", 20), ("stealth", 0), ("sleight_of_hand", 0)],
    "map": [("navigation", 20)],
    "minesweeper": [("scrutiny", 40), ("awareness", 20)],
    "shovel": [("athletics", 20), ("ag", 20), ("s", 20)],
    "tactical-mirror": [("awareness", 20)],
    "tactical-wedge": [("security", 20), ("security", 0)],
    "vox-thief": [("tech_use", 30), ("stealth", 0), ("sleight_of_hand", 0)],
    "mechadendrite": [("tech_use", 10)],
}


@pytest.mark.parametrize("slug", TOOLS)
def test_a_tool_has_its_published_weight_price_and_availability(slug):
    entry = CATALOGUE[slug]

    assert (entry.get("weight"), entry["cost"], entry["availability"]) == TOOLS[slug]


@pytest.mark.parametrize("slug", [*TOOLS, *PARTLY_OURS])
def test_an_entry_gives_its_bonuses_and_no_others(slug):
    modifiers = clean_modifiers(CATALOGUE[slug].get("modifiers", []), DARK_HERESY.modifier_targets)

    assert [(m["target"], m["amount"]) for m in modifiers if not m["when"]] == ALWAYS.get(slug, [])
    assert [(m["target"], m["amount"]) for m in modifiers if m["when"]] == OFFERED.get(slug, [])


@pytest.mark.parametrize("slug", [*TOOLS, *PARTLY_OURS])
def test_an_entry_credits_its_source_and_owns_up_to_figures_that_we_added(slug):
    entry = CATALOGUE[slug]

    assert entry["source"].startswith("Malice Overhaul (Chains of Malice blog)")
    assert entry["source"].endswith(" ours") == (slug in PARTLY_OURS or "fault_chance" in entry)


@pytest.mark.parametrize(
    ("slug", "key", "value"),
    [
        ("briefcase", "capacity", "10"),
        ("rose-box", "capacity", "6"),
        ("gas-canister", "charges", 10),
        ("matchbook", "charges", 20),
    ],
)
def test_an_entry_holds_as_much_as_was_published(slug, key, value):
    assert CATALOGUE[slug][key] == value


@pytest.mark.parametrize(
    ("slug", "traits"),
    [
        ("briefcase", {"free_contents", "latched", "one_handed"}),
        ("rose-box", {"conceals"}),
        ("auspex", {"one_handed"}),
        ("manacles", {"manacles", "worn"}),
        ("aetheroscope", {"aetheroscope"}),
        ("psy-focus", {"psy_focus"}),
        ("mechadendrite", {"mechadendrite"}),
        ("ballistic-mechadendrite", {"mechadendrite", "ballistic"}),
        ("arachnoid-chassis", {"stacks", "conspicuous", "climber"}),
    ],
)
def test_a_special_rule_comes_from_a_trait(slug, traits):
    assert set(CATALOGUE[slug].get("traits", ())) == traits


def test_an_arachnoid_chassis_armours_the_body_and_legs():
    chassis = CATALOGUE["arachnoid-chassis"]

    assert (chassis["cost"], chassis["availability"]) == (8000, "near_unique")
    assert chassis["profile"] == {"armour": 6, "covers": ["body", "right_leg", "left_leg"]}


@pytest.mark.parametrize(("slug", "points"), CRANIAL_ARMOUR.items())
def test_cranial_armour_stacks_on_the_head(slug, points):
    entry = CATALOGUE[slug]

    assert (entry["profile"]["armour"], entry["profile"]["covers"]) == (points, ["head"])
    assert entry["traits"] == ["stacks"]
