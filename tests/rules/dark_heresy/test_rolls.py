import pytest

from rules.dark_heresy.rolls import stat_test
from rules.modifiers import Term
from tests.rules.builders import acolyte, rolled, talent


@pytest.mark.parametrize(("willpower", "highest"), [(0, 1), (42, 42), (97, 97), (130, 99)])
def test_a_test_passes_at_or_under_the_target_but_always_on_1_and_never_on_100(willpower, highest):
    test = stat_test(acolyte(wp=willpower), "wp")

    passes = [roll for roll in range(1, 101) if test.roll(rolled(roll), "Test").success]

    assert passes == list(range(1, highest + 1))
    assert test.chance * 100 == highest


@pytest.mark.parametrize(
    ("amounts", "target"), [([30, 30], 130), ([30, 40], 130), ([-40, -40], 10), ([80, -30], 120)]
)
def test_modifiers_total_at_most_sixty_either_way(amounts, target):
    assert stat_test(acolyte(bs=70), "bs", [Term("luck", amount) for amount in amounts]).target == target


def test_the_working_says_when_modifiers_were_capped():
    test = stat_test(acolyte(bs=30), "bs", [Term("point blank", 30), Term("immense", 40)])

    assert test.working == "Ballistic Skill 30 + 30 point blank + 40 immense = 90 (modifiers stop at ±60)"


def test_a_skill_test_counts_each_standing_modifier_once():
    talents = (
        talent("awareness", 20),
        talent("per", 5),
        talent("tests", -10),
        talent("awareness", 30, "to listen"),
    )

    assert stat_test(acolyte(per=40, awareness=10, talents=talents), "awareness").target == 65
