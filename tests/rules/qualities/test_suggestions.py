import pytest

from rules.gear import Kind
from rules.qualities.suggestions import bracketed, for_character, for_gear
from tests.rules.builders import DARK_HERESY, EVERY_GAME, game_name, with_house

LEXICON = with_house(
    DARK_HERESY,
    {"name": "Zealous", "takes": "rating"},
    {"name": "Overzealous"},
    {"name": "Zeal-plated", "sort": "armour"},
    {"name": "Zealot", "sort": "talent"},
).lexicon


def labels(found):
    return [each.label for each in found]


@pytest.mark.parametrize(
    ("kind", "typed", "suggested"),
    [
        (Kind.WEAPON, "zeal", ["Zealous", "Overzealous"]),
        (Kind.ARMOUR, "ZEAL", ["Zeal-plated"]),
        (Kind.WEAPON, "zeal (2", ["Zealous (2)", "Overzealous"]),
        (Kind.WEAPON, "zeal p", ["Zeal-plated"]),
        (Kind.WEAPON, "12", []),
    ],
)
def test_those_that_suit_the_kind_and_begin_that_way_come_first(kind, typed, suggested):
    assert labels(for_gear(LEXICON, kind, typed)) == suggested


def test_a_character_is_offered_only_talents_and_traits():
    assert labels(for_character(LEXICON, "zeal")) == ["Zealot"]


@pytest.mark.parametrize("system", EVERY_GAME, ids=game_name)
def test_a_plain_word_is_offered_only_for_its_kinds(system):
    offered = {kind: {each.key for each in for_gear(system.lexicon, kind)} for kind in Kind}

    assert [kind for kind in Kind if "uses_ammo" in offered[kind]] == [Kind.WEAPON]
    assert [kind for kind in Kind if "power_armour" in offered[kind]] == [Kind.ARMOUR]


@pytest.mark.parametrize("typed", ["three", "-1", "1000", "1d5", "²"])
def test_a_rating_is_a_small_whole_number(typed):
    with pytest.raises(ValueError, match="Zealous takes a whole number from 0 to 999"):
        bracketed(LEXICON.qualities["zealous"], typed)
