import pytest

from rules.gear import Kind
from rules.qualities.reminders import unheeded
from tests.rules.builders import DARK_HERESY, item, with_house

LEXICON = with_house(
    DARK_HERESY,
    {"name": "Frost-bitten", "takes": "rating", "lines": [{"target": "damage", "amount": 1}]},
    {"name": "Frost"},
    {"name": "Grudge", "sort": "talent", "takes": "kind"},
    {"name": "Saint’s tear", "sort": "ammunition"},
).lexicon


@pytest.mark.parametrize(
    "written", ["Frost-bitten (3)", "frost_bitten_3", "FROST BITTEN(3)", "frostbitten3", "Frost-bitten [3]"]
)
def test_a_quality_is_known_however_it_is_written(written):
    assert LEXICON.word(written).label == "Frost-bitten (3)"


@pytest.mark.parametrize("written", ["Frost (2)", "Frost-bitten (1d5)", "Frosty", "", "(3)"])
def test_a_near_miss_is_not_guessed_at(written):
    assert LEXICON.word(written) is None


def test_a_kind_is_kept():
    assert LEXICON.talent("Grudge (Hive Gangs)").word == "grudge_hive_gangs"


def test_a_talent_is_not_taken_for_a_weapon_quality_of_its_name():
    assert LEXICON.talent("Frost") is None


def test_the_higher_of_two_ratings_stands():
    axe = item("axe", Kind.WEAPON, traits=["frost_bitten_10", "frost_bitten_2"])

    assert LEXICON.of_gear(axe).rating("frost_bitten") == 10


def test_ammunition_is_known_by_its_name_but_a_weapon_is_not():
    assert LEXICON.of_gear(item("Saint’s Tear rounds", Kind.CONSUMABLE)).has("saint_s_tear")
    assert not LEXICON.of_gear(item("Saint’s Tear", Kind.WEAPON)).has("saint_s_tear")


def test_words_that_will_do_nothing_are_named():
    assert unheeded(LEXICON, ["melee", "frost_bitten", "soul_drinker_2"]) == [
        "Frost-bitten does nothing without a rating, such as Frost-bitten (2).",
        "Not known to this game, so shown only as a reminder: Soul drinker (2).",
    ]
