import pytest

from rules.conditions import Condition
from rules.effects import AddCondition, ChangeStat, Damage, EndCondition, Hinder
from rules.gear import Hindrance, Kind
from rules.modifiers import Modifier
from tests.rules.builders import INQUISITOR, agent, item
from tests.rules.fights import Fight

POISON = Condition("poisoned", (Modifier("t", -20),))


def is_out(fight):
    return fight["Kael"].has_condition("out of action")


@pytest.mark.parametrize(
    ("weakening", "cure"),
    [
        (AddCondition("Kael", POISON), EndCondition("Kael", "poisoned")),
        (ChangeStat("Kael", "t", -20), ChangeStat("Kael", "t", 20)),
    ],
)
def test_a_rule_that_moves_the_limit_takes_them_out_and_brings_them_back(weakening, cure):
    fight = Fight(INQUISITOR, agent(name="Kael", t=50, health={"injury": 18}))

    play = fight.do(weakening)

    assert "Kael is out of action." in [line.text for line in play.lines]
    fight.do(cure)
    assert not is_out(fight)


def test_dropping_what_kept_them_going_takes_them_out():
    pump = item("pump", kind=Kind.TOOL, modifiers=(Modifier("t", 20),))
    fight = Fight(INQUISITOR, agent(pump, name="Kael", t=30, health={"injury": 18}))

    fight.do(Hinder("pump", Hindrance.DROPPED))

    assert is_out(fight)


@pytest.mark.parametrize(
    ("track", "amount", "out"), [("injury", 5, True), ("injury", -1, False), ("head", 1, False)]
)
def test_someone_who_is_up_though_past_their_limit_goes_down_with_more_of_that_harm(track, amount, out):
    fight = Fight(INQUISITOR, agent(name="Kael", t=30, health={"injury": 18}))

    fight.do(Damage("Kael", track, amount))

    assert is_out(fight) == out
