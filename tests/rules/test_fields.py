import pytest

from rules.errors import Invalid
from rules.fields import Choice, Choices, DiceField, Fields, Flag, Text, Whole, labelled

RANGE = Whole("range", "Range", 30, low=1, high=2000, units=("m",))
SEALED = Flag("sealed", "Sealed")
RARITY = Choice("rarity", "Rarity", options=labelled("common", "very_rare"), aliases={"vr": "very_rare"})
TRAINING = Choice("training", "Training", options={-20: "Untrained", 0: "+0", 10: "+10", 20: "+20"})
COVERS = Choices(
    "covers",
    "Covers",
    options=labelled("head", "right_arm", "left_arm"),
    sets={"arms": ("right_arm", "left_arm")},
)
NOTE = Text("note", "Note", max_length=12)
DAMAGE = DiceField("damage", "Damage")
PROFILE = Fields(RANGE, RARITY, DAMAGE)


@pytest.mark.parametrize(
    ("field", "given", "stored"),
    [
        (RANGE, 1, 1),
        (RANGE, 2000, 2000),
        (RANGE, 40.0, 40),
        (RANGE, "1,500m", 1500),
        (RANGE, "–", None),
        (SEALED, True, True),
        (SEALED, " Yes ", True),
        (SEALED, False, False),
        (SEALED, "no", False),
        (RARITY, "Very Rare", "very_rare"),
        (RARITY, "VR", "very_rare"),
        (TRAINING, 10, 10),
        (TRAINING, "10", 10),
        (TRAINING, "+10", 10),
        (TRAINING, "+0", 0),
        (TRAINING, "untrained", -20),
        (COVERS, "Arms and head", ["head", "right_arm", "left_arm"]),
        (COVERS, ["left_arm", "head", "head"], ["head", "left_arm"]),
        (COVERS, [], None),
        (NOTE, " far \n off ", "far off"),
        (NOTE, "x" * 12, "x" * 12),
        (DAMAGE, "2D10 + 3", "2d10+3"),
    ],
)
def test_a_value_is_stored_one_way_however_it_was_spelled(field, given, stored):
    assert field.clean(given) == stored


@pytest.mark.parametrize(
    ("field", "given", "message"),
    [
        (RANGE, 0, "from 1 to 2,000"),
        (RANGE, 2001, "from 1 to 2,000"),
        (RANGE, 2.5, "whole number"),
        (RANGE, True, "whole number"),
        (RANGE, [30], "whole number"),
        (RANGE, float("inf"), "not a number"),
        (RANGE, "30 yards", "Give it in m"),
        (SEALED, "maybe", "yes or no"),
        (RARITY, "mythic", "not one of: common, very_rare"),
        (TRAINING, 15, "not one of"),
        (COVERS, "head, tail", "“tail” is not one of"),
        (COVERS, 3, "Give a list"),
        (NOTE, "x" * 13, "at most 12"),
        (NOTE, "a\0b", "plain text"),
        (NOTE, 7, "plain text"),
        (DAMAGE, "lots", "not dice"),
    ],
)
def test_a_bad_value_is_refused_with_advice(field, given, message):
    with pytest.raises(ValueError, match=message):
        field.clean(given)


@pytest.mark.parametrize("given", ["-20", "−20", "–20"])
def test_a_negative_option_keeps_its_sign_whichever_dash_is_typed(given):
    assert TRAINING.clean(given) == -20


@pytest.mark.parametrize("given", ["-10", "−10"])
def test_a_negative_number_is_never_taken_for_the_positive_option(given):
    with pytest.raises(ValueError, match="not one of"):
        TRAINING.clean(given)


@pytest.mark.parametrize(
    ("field", "value", "shown"),
    [
        (RANGE, 30, "30 m"),
        (SEALED, True, "yes"),
        (RARITY, "very_rare", "Very rare"),
        (TRAINING, -20, "Untrained"),
        (COVERS, ["head", "right_arm", "left_arm"], "head, arms"),
        (COVERS, ["left_arm"], "left arm"),
    ],
)
def test_a_value_is_shown_in_words_that_read_back_the_same(field, value, shown):
    assert field.show(value) == shown
    assert field.clean(shown) == value


def test_a_value_left_out_takes_its_default_if_it_has_one():
    assert PROFILE.merge({}, {}) == {"range": 30}


def test_merging_changes_only_the_keys_given_and_leaves_the_original_alone():
    current = {"range": 50, "damage": "1d6"}

    assert PROFILE.merge(current, {"damage": "2D6"}) == {"range": 50, "damage": "2d6"}
    assert current == {"range": 50, "damage": "1d6"}


@pytest.mark.parametrize("empty", [None, "", "  "])
def test_an_emptied_value_goes_back_to_its_default(empty):
    assert PROFILE.merge({"range": 50, "damage": "1d6"}, {"range": empty, "damage": empty}) == {"range": 30}


def test_zero_and_no_are_values_and_not_blanks():
    fields = Fields(Whole("ammo", "Ammo", 3), Flag("sealed", "Sealed", True))

    assert fields.merge({}, {"ammo": 0, "sealed": False}) == {"ammo": 0, "sealed": False}


def test_every_bad_or_unknown_key_is_reported_at_once_by_its_full_name():
    with pytest.raises(Invalid) as refusal:
        PROFILE.merge({}, {"range": 0, "damage": "1d6", "colour": "red"}, "profile")

    assert set(refusal.value.errors) == {"profile.range", "profile.colour"}


def test_a_required_value_cannot_be_left_out():
    with pytest.raises(Invalid, match="metres: This is needed"):
        Fields(Whole("metres", "Metres", required=True)).merge({}, {})


def test_changes_must_be_an_object():
    with pytest.raises(Invalid, match="profile: Give an object"):
        PROFILE.merge({}, ["range"], "profile")
