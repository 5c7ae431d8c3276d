import pytest

from rules.inquisitor import Inquisitor
from rules.inquisitor.rolls import stat_test
from rules.modifiers import Term
from tests.rules.builders import INQUISITOR, agent, rolled, talent


def passing_rolls(test):
    return [roll for roll in range(1, 101) if test.roll(rolled(roll), "Test").success]


@pytest.mark.parametrize(("nerve", "highest"), [(0, 5), (6, 6), (60, 60), (95, 95), (140, 95)])
def test_a_test_passes_at_or_under_the_stat_but_always_to_5_and_never_from_96(nerve, highest):
    test = stat_test(agent(nv=nerve), "nv", INQUISITOR.settings)

    assert passing_rolls(test) == list(range(1, highest + 1))
    assert test.chance * 100 == highest


@pytest.mark.parametrize(("nerve", "passes"), [(0, 0), (3, 3), (98, 98), (140, 100)])
def test_a_campaign_can_do_without_automatic_results(nerve, passes):
    settings = Inquisitor({"automatic_results": False}).settings

    assert len(passing_rolls(stat_test(agent(nv=nerve), "nv", settings))) == passes


def test_modifiers_add_up_with_no_cap():
    sheet = agent(bs=120, talents=(talent("tests", -10),))

    assert stat_test(sheet, "bs", INQUISITOR.settings, [Term("range", -70)]).target == 40


def test_the_working_says_when_a_result_was_automatic():
    test = stat_test(agent(nv=140), "nv", INQUISITOR.settings)

    assert test.read(96).working == "Nerve 140; rolled 96, which always fails"
