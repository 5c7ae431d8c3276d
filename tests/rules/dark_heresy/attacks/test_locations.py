import pytest

from rules.dark_heresy.attacks.locations import location_of, spread


@pytest.mark.parametrize(
    ("roll", "location"),
    [
        (10, "head"),
        (1, "head"),
        (11, "right_arm"),
        (2, "right_arm"),
        (12, "left_arm"),
        (3, "left_arm"),
        (13, "body"),
        (7, "body"),
        (17, "right_leg"),
        (58, "right_leg"),
        (68, "left_leg"),
        (100, "left_leg"),
    ],
)
def test_the_location_is_the_roll_with_its_digits_swapped(roll, location):
    assert location_of(roll) == location


@pytest.mark.parametrize(
    "hits",
    [
        "head head right_arm body right_arm body body",
        "left_arm left_arm body head body left_arm left_arm",
        "body body right_arm head right_arm body body",
        "left_leg left_leg body left_arm head body body",
    ],
)
def test_further_hits_follow_the_first_and_the_last_repeats(hits):
    assert spread(hits.split()[0], 7) == hits.split()
