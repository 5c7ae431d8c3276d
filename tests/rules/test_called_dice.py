from itertools import product
from random import Random

import pytest

from rules.called_dice import CalledDice, pool_call, two_readings
from rules.dice import DiceNeeded, Need, Reading
from rules.errors import Invalid
from rules.notation import Notation


def pool(size, call):
    return CalledDice([call]).roll(size, 6, "Test", reading=Reading.POOL)


def summary(faces):
    """Icons, sixes and the Wrath die."""
    return sum(face >= 4 for face in faces) + faces.count(6), faces.count(6), faces[0]


@pytest.mark.parametrize("call", ["4 6 1", "461", "4,6,1", " 4, 6, 1. ", "4+6+1", "4/6/1"])
def test_faces_can_be_called_with_or_without_separators(call):
    assert CalledDice([call]).roll(3, 6, "Actions") == (4, 6, 1)


@pytest.mark.parametrize(("call", "face"), [("00", 100), ("07", 7), ("100", 100)])
def test_a_d100_is_called_as_it_is_read(call, face):
    assert CalledDice([call]).d100("Test") == face


def test_101_is_refused_for_a_d100():
    with pytest.raises(Invalid, match="cannot show “101”"):
        CalledDice(["101"]).d100("Test")


@pytest.mark.parametrize("call", ["35", "3 5"])
def test_a_d66_is_called_as_one_number_or_two(call):
    assert CalledDice([call]).d66("Complication") == 35


@pytest.mark.parametrize("call", ["37", "70", "3", "351"])
def test_an_impossible_d66_is_refused(call):
    with pytest.raises(Invalid, match="Complication"):
        CalledDice([call]).d66("Complication")


@pytest.mark.parametrize("call", ["4 6", "4612", ","])
def test_the_wrong_number_of_faces_is_refused(call):
    with pytest.raises(Invalid, match="Actions takes 3d6"):
        CalledDice([call]).roll(3, 6, "Actions")


def test_any_possible_total_can_stand_for_its_dice():
    for total in range(2, 21):
        dice = CalledDice([str(total)])

        assert dice.total(Notation(2, 10, 3), "Damage") == total + 3
        assert dice.rolls[0].said == f"total {total}"
        assert set(dice.rolls[0].faces) <= set(range(1, 11))


@pytest.mark.parametrize("call", ["1", "21", "ten", "-5"])
def test_an_impossible_total_is_refused(call):
    with pytest.raises(Invalid, match="2d10 cannot total"):
        CalledDice([call]).total(Notation(2, 10), "Damage")


def test_faces_can_be_called_where_a_total_would_do():
    assert CalledDice(["0 4"]).total(Notation(2, 10), "Damage") == 14


def test_a_total_will_not_do_where_the_faces_matter():
    with pytest.raises(Invalid, match="takes 2d10"):
        CalledDice(["11"]).roll(2, 10, "Damage")


def test_a_pool_summary_is_accepted_exactly_when_real_dice_could_show_it():
    possible = {summary(faces) for faces in product(range(1, 7), repeat=3)}

    for called in product(range(8), range(5), range(8)):
        call = pool_call(*map(str, called))
        if called in possible:
            faces = pool(3, call)
            assert (len(faces), summary(faces)) == (3, called)
        else:
            with pytest.raises(Invalid, match="cannot show"):
                pool(3, call)


def test_blank_icons_and_sixes_mean_none():
    assert summary(pool(4, pool_call("", " ", "1"))) == (0, 0, 1)


def test_a_pool_summary_needs_its_wrath_die():
    with pytest.raises(Invalid, match="as numbers"):
        pool(4, pool_call("2", "0", ""))


def test_a_pool_can_be_called_face_by_face():
    assert pool(4, "1654") == (1, 6, 5, 4)


def test_a_blank_call_is_rolled_by_the_server_and_later_calls_keep_their_place():
    dice = CalledDice(["", "42"], Random(1))

    dice.roll(2, 6, "Actions")

    assert dice.d100("To hit") == 42
    assert [roll.typed for roll in dice.rolls] == [False, True]


def test_every_roll_asked_for_is_listed_including_the_unanswered_one():
    dice = CalledDice(["42"])
    dice.d100("To hit")

    with pytest.raises(DiceNeeded):
        dice.total(Notation(2, 10), "Damage")

    assert dice.asked == [Need(1, 100, "To hit"), Need(2, 10, "Damage", Reading.TOTAL)]


def test_a_spare_call_is_refused():
    dice = CalledDice(["42", "7"])
    dice.d100("To hit")

    with pytest.raises(Invalid, match="1 more given"):
        dice.finish()


@pytest.mark.parametrize(
    ("count", "sides", "totals"),
    [(2, 6, [11, 12]), (2, 10, range(10, 21)), (2, 5, []), (3, 6, []), (1, 100, [])],
)
def test_only_totals_that_could_be_the_dice_one_by_one_have_two_readings(count, sides, totals):
    assert list(two_readings(Need(count, sides, "Damage", Reading.TOTAL))) == list(map(str, totals))


def test_the_other_reading_can_be_typed_as_it_says():
    reading = two_readings(Need(2, 6, "Damage", Reading.TOTAL))["12"]

    assert reading == "Read as a total of 12. If the dice show 1 and 2, type 1.2"
    assert [sum(CalledDice([call]).roll(2, 6, "", reading=Reading.TOTAL)) for call in ("12", "1.2")] == [
        12,
        3,
    ]
