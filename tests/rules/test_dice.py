from random import Random

import pytest

from rules.audience import GM_ONLY
from rules.dice import Dice, DiceNeeded, Need, Roll
from rules.errors import Invalid
from rules.notation import Notation
from tests.rules.builders import rolled


def test_typed_faces_are_handed_out_in_order():
    dice = rolled(42, 3, 5, 7)

    assert dice.d100("To hit") == 42
    assert dice.roll(2, 6, "Damage") == (3, 5)
    assert dice.die(10, "Scatter") == 7


def test_each_roll_is_recorded_with_its_label_and_audience():
    dice = rolled(42)

    dice.d100("Fault test", GM_ONLY)

    assert dice.rolls == [Roll("Fault test", 100, (42,), typed=True, audience=GM_ONLY)]


@pytest.mark.parametrize(
    ("sides", "typed", "face"),
    [(100, "00", 100), (100, "07", 7), (100, "100", 100), (100, 1, 1), (10, "0", 10), (6, " 6 ", 6)],
)
def test_a_face_is_read_as_it_is_printed_on_the_die(sides, typed, face):
    assert rolled(typed).die(sides, "Test") == face


@pytest.mark.parametrize(
    ("sides", "typed"),
    [(100, "101"), (100, 0), (6, 7), (6, "0"), (6, -1), (6, "x"), (6, ""), (6, 2.5), (6, True), (6, "²")],
)
def test_an_impossible_face_is_refused(sides, typed):
    with pytest.raises(Invalid, match=f"A d{sides} cannot show") as refusal:
        rolled(typed).die(sides, "Test")

    assert list(refusal.value.errors) == ["dice"]


def test_a_d66_is_tens_then_units():
    assert rolled(3, 5).d66("Complication") == 35


def test_a_d66_cannot_show_37():
    with pytest.raises(Invalid, match="A d6 cannot show “7”"):
        rolled(3, 7).d66("Complication")


@pytest.mark.parametrize(
    ("dice", "faces", "total"), [("2d10+3", (4, 9), 16), ("d6-2", (5,), 3), ("5", (), 5)]
)
def test_a_total_is_the_faces_plus_the_bonus(dice, faces, total):
    assert rolled(*faces).total(Notation.read(dice), "Damage") == total


def test_with_no_faces_left_the_next_roll_is_asked_for():
    with pytest.raises(DiceNeeded, match="Roll 2d6: Misfire") as refusal:
        rolled().roll(2, 6, "Misfire")

    assert refusal.value.need == Need(2, 6, "Misfire")


def test_a_partly_typed_roll_asks_only_for_the_rest():
    with pytest.raises(DiceNeeded) as refusal:
        rolled(4).roll(3, 6, "Actions")

    assert refusal.value.need == Need(2, 6, "Actions")


@pytest.mark.parametrize(("faces", "asked"), [((), "d66"), ((3,), "1d6")])
def test_a_d66_is_asked_for_by_name_unless_half_of_it_is_known(faces, asked):
    with pytest.raises(DiceNeeded) as refusal:
        rolled(*faces).d66("Complication")

    assert refusal.value.need.dice == asked


def test_the_server_finishes_a_short_list_and_the_record_says_who_rolled_what():
    dice = Dice([6], Random(1))

    faces = dice.roll(3, 6, "Actions")

    assert len(faces) == 3
    assert [(roll.faces, roll.typed) for roll in dice.rolls] == [((6,), True), (faces[1:], False)]


def test_the_server_rolls_every_face_of_a_die_and_no_other():
    assert set(Dice(source=Random(1)).roll(100, 6, "Pool")) == {1, 2, 3, 4, 5, 6}


def test_spare_faces_are_refused():
    dice = rolled(42, 3, 5)
    dice.d100("To hit")

    with pytest.raises(Invalid, match="2 more given"):
        dice.finish()


def test_rolling_no_dice_takes_no_face_and_leaves_no_record():
    dice = rolled(4)

    assert dice.roll(0, 6, "Extra dice") == ()
    assert dice.rolls == []
    assert dice.die(6, "Next") == 4


def test_more_than_a_hundred_dice_in_one_roll_is_refused():
    with pytest.raises(Invalid, match="101 dice"):
        Dice(source=Random(1)).roll(101, 6, "Pool")
