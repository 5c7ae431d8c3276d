import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.notation import SIDES, Notation


@pytest.mark.parametrize(
    ("text", "tidy"),
    [
        ("2D10+3", "2d10+3"),
        ("D6", "1d6"),
        (" 2 d 6 + 1 ", "2d6+1"),
        ("1d10−3", "1d10-3"),
        ("1d10+0", "1d10"),
        ("100d100", "100d100"),
        ("7", "7"),
        ("0", "0"),
    ],
)
def test_dice_are_read_however_they_are_written_and_printed_one_way(text, tidy):
    assert str(Notation.read(text)) == tidy


def test_notation_is_a_count_a_die_and_a_bonus():
    assert Notation.read("2d10-3") == Notation(count=2, sides=10, bonus=-3)


@pytest.mark.parametrize("text", ["", "d", "2d", "2d6+", "2d6+1d4", "2d6*2", "-3", "1.5d6", "lots"])
def test_what_is_not_dice_is_refused_with_an_example(text):
    with pytest.raises(ValueError, match="something like 2d10"):
        Notation.read(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [("1d7", "no d7"), ("d0", "no d0"), ("0d6", "between 1 and 100"), ("101d6", "between 1 and 100")],
)
def test_dice_that_nobody_could_roll_are_refused(text, message):
    with pytest.raises(ValueError, match=message):
        Notation.read(text)


@settings(derandomize=True, max_examples=100)
@given(st.builds(Notation, st.integers(1, 100), st.sampled_from(SIDES), st.integers(-999, 999)))
def test_printed_dice_read_back_the_same(dice):
    assert Notation.read(str(dice)) == dice


@settings(derandomize=True, max_examples=200)
@given(st.text("0123456789dD+-− ²", max_size=8))
def test_any_text_is_refused_or_read_as_dice_that_can_be_stored(text):
    try:
        dice = Notation.read(text)
    except ValueError:
        return
    assert Notation.read(str(dice)) == dice


@pytest.mark.parametrize(("count", "sides", "bonus"), [(0, 6, 4), (1, 10, -3), (3, 6, 2), (20, 10, 5)])
def test_the_chance_of_each_total_agrees_with_icepool(count, sides, bonus):
    totals = count @ icepool.d(sides) + bonus

    for total in range(-5, count * sides + 10):
        assert Notation(count, sides, bonus).chance_of(total) == totals.probability(">=", total)


@settings(derandomize=True, max_examples=100)
@given(st.integers(0, 9999), st.sampled_from(SIDES), st.sampled_from(["d", "D", " d "]))
def test_a_count_is_read_as_written_up_to_100_and_refused_beyond(count, sides, letter):
    text = f"{count}{letter}{sides}"

    if 1 <= count <= 100:
        assert Notation.read(text) == Notation(count, sides)
    else:
        with pytest.raises(ValueError, match="between 1 and 100"):
            Notation.read(text)
