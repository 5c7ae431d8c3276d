import pytest

from rules.gear import Kind
from rules.modifiers import Modifier
from tests.rules.builders import INQUISITOR, agent, item
from tests.rules.fights import Fight


@pytest.mark.parametrize(
    ("roll", "success", "degrees"),
    [(50, True, 0), (41, True, 0), (40, True, 1), (7, True, 4), (51, False, 0), (75, False, 2)],
)
def test_a_test_passes_at_or_under_the_modified_stat_with_a_degree_for_each_full_ten(roll, success, degrees):
    play = Fight(INQUISITOR, agent(nv=60)).act("Vex", "test", roll, stat="nv", modifier=-10)

    assert play.result == {"success": success, "degrees": degrees}


@pytest.mark.parametrize(("nerve", "roll", "success"), [(130, 96, False), (0, 5, True)])
def test_an_automatic_result_has_no_degrees(nerve, roll, success):
    play = Fight(INQUISITOR, agent(nv=nerve)).act("Vex", "test", roll, stat="nv")

    assert play.result == {"success": success, "degrees": 0}


def test_a_tool_that_helps_is_marked_used():
    fight = Fight(INQUISITOR, agent(item("crowbar", Kind.TOOL, modifiers=(Modifier("s", 20, "to pry"),))))

    assert fight.act("Vex", "test", 70, stat="s", using=["crowbar, to pry"]).result["success"]
    assert fight.item("crowbar").used
