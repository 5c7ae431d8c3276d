import pytest

from rules.modifiers import clean_modifiers
from rules.qualities.doubts import doubts
from tests.rules.builders import WRATH_GLORY, hero, talents

LEXICON = WRATH_GLORY.lexicon


def test_every_trait_could_apply():
    found = {key: doubts(quality, LEXICON) for key, quality in LEXICON.qualities.items()}

    assert {key: each for key, each in found.items() if each} == {}


def test_only_kustom_and_silent_are_left_to_the_table():
    assert {key for key, each in LEXICON.qualities.items() if not each.automated} == {"kustom", "silent"}


@pytest.mark.parametrize(
    ("written", "word"),
    [
        ("Inflict (On Fire)", "inflict_on_fire"),
        ("Inflict (Poisoned 4)", "inflict_poisoned_4"),
        ("Inflict [Poisoned (4)]", "inflict_poisoned_4"),
        ("Blast", "blast"),
        ("Blast (4)", "blast_4"),
        ("Blast (Small)", "blast_small"),
        ("Waaagh!", "waaagh"),
        ("Agonizing", "agonising"),
    ],
)
def test_a_trait_is_read_as_people_write_it(written, word):
    assert LEXICON.word(written).word == word


@pytest.mark.parametrize(
    ("details", "psyker"),
    [({}, False), ({"psychic_mastery": 1}, True), ({"talents": talents("Psyker")}, True)],
)
def test_psychic_mastery_makes_a_psyker_without_its_being_written(details, psyker):
    assert LEXICON.of_sheet(hero(**details)).has("psyker") == psyker


def test_plain_modifiers_are_read_and_print_as_they_can_be_read():
    read = clean_modifiers(
        "+1 hit; +2 damage; +1 ED; +1 AP; +1 armour penetration", WRATH_GLORY.modifier_targets
    )

    assert [each["target"] for each in read] == ["hit", "damage", "ed", "ap", "ap"]
