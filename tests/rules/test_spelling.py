from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.spelling import key_of, read_number

KILOS = ("kg", "kgs")


@pytest.mark.parametrize("text", ["Very Rare", "very-rare", "VERY_RARE", "  very   rare. "])
def test_case_and_punctuation_do_not_change_a_name(text):
    assert key_of(text) == "very_rare"


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("3.5kg", "3.5"),
        ("3,5 KG", "3.5"),
        ("2 kgs.", "2"),
        (".5", "0.5"),
        ("0,500", "0.5"),
        ("1.250", "1.25"),
        ("1 800", "1800"),
        ("1,234.5", "1234.5"),
        ("1.234,5", "1234.5"),
        ("1,234,567", "1234567"),
        ("+4", "4"),
        ("−4", "-4"),
    ],
)
def test_a_number_is_read_as_people_write_it(text, number):
    assert read_number(text, KILOS) == Decimal(number)


@pytest.mark.parametrize("dash", ["-", "–", "—"])
def test_a_lone_dash_means_none(dash):
    assert read_number(dash, KILOS) is None


def test_a_comma_in_a_whole_number_groups_thousands():
    assert read_number("1,800", whole=True) == 1800


@pytest.mark.parametrize(("text", "whole"), [("1,800", False), ("1.800", True)])
def test_a_figure_that_could_mean_two_things_is_not_guessed(text, whole):
    with pytest.raises(ValueError, match=r"could be 1800 or 1\.8"):
        read_number(text, whole=whole)


@pytest.mark.parametrize("text", ["", "heavy", "1,2,3", "1 2", "1e5", "NaN", "2-3", "9" * 41])
def test_what_is_not_a_number_is_refused(text):
    with pytest.raises(ValueError, match="is not a number"):
        read_number(text, KILOS)


@pytest.mark.parametrize(("units", "advice"), [(KILOS, "Give it in kg"), ((), "Give the number alone")])
def test_the_wrong_unit_is_refused_with_advice(units, advice):
    with pytest.raises(ValueError, match=advice):
        read_number("3 lb", units)


def test_a_fraction_is_not_a_whole_number():
    with pytest.raises(ValueError, match="not a whole number"):
        read_number("2.5", whole=True)


@settings(derandomize=True, max_examples=100)
@given(st.integers(-(10**12), 10**12), st.sampled_from(["", ",", " ", "'"]))
def test_a_whole_number_survives_any_grouping_of_thousands(number, mark):
    assert read_number(f"{number:,}".replace(",", mark), whole=True) == number


@settings(derandomize=True, max_examples=100)
@given(st.decimals(0, 100_000, places=3))
def test_a_printed_weight_reads_back_the_same(weight):
    assert read_number(f"{weight:f} kg", KILOS) == weight


@settings(derandomize=True, max_examples=300)
@given(st.text("0123456789.,' +-kg²", max_size=10))
def test_any_text_is_refused_or_read_as_a_finite_number(text):
    try:
        number = read_number(text, KILOS)
    except ValueError:
        return
    assert number is None or number.is_finite()
