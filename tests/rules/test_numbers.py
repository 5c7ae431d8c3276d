from decimal import Decimal
from fractions import Fraction

import pytest

from rules.numbers import count, divide, half, percent, plain, signed


@pytest.mark.parametrize(("amount", "by", "result"), [(44, 10, 4), (45, 10, 5), (50, 20, 3), (70, 20, 4)])
def test_division_rounds_to_the_nearest_with_halves_up(amount, by, result):
    assert divide(amount, by) == result


def test_half_rounds_up():
    assert [half(amount) for amount in range(6)] == [0, 1, 1, 2, 2, 3]


@pytest.mark.parametrize(("amount", "text"), [("5.200", "5.2"), ("100", "100"), ("0.000", "0")])
def test_a_weight_is_printed_without_spare_zeros_or_an_exponent(amount, text):
    assert plain(Decimal(amount)) == text


def test_a_modifier_is_always_printed_with_its_sign():
    assert [signed(amount) for amount in (-10, 0, 10)] == ["−10", "+0", "+10"]


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        ("0", "0%"),
        ("1/100000", "<0.1%"),
        ("1/1000", "0.1%"),
        ("1/6", "16.7%"),
        ("9/20", "45%"),
        ("999/1000", "99.9%"),
        ("99999/100000", ">99.9%"),
        ("1", "100%"),
    ],
)
def test_odds_look_certain_only_when_they_are(chance, text):
    assert percent(Fraction(chance)) == text


def test_only_one_is_singular():
    assert [count(0, "reload"), count(1, "die", "dice"), count(2, "die", "dice")] == [
        "0 reloads",
        "1 die",
        "2 dice",
    ]
