import pytest

from rules.combat import turns
from rules.conditions import Condition
from rules.effects import AddCondition
from rules.errors import NotAllowed
from tests.rules.dark_heresy.psychic.coven import battle, cast, gathering
from tests.rules.dark_heresy.timing.cast import shown


def crush(fight, *dice, target="Vex", **inputs):
    """With two degrees of success, and undodged."""
    cast(fight, "Crush", 40, target=target)
    fight.answer("evade", how="take")
    return fight.answer("resist_crush", *dice, **inputs).result


def snare(fight, target="Vex"):
    crush(fight, 90, 1, 90, target=target)
    return fight


def test_crush_can_be_dodged():
    fight = battle()
    cast(fight, "Crush", 40, target="Vex")
    fight.answer("evade", 10, how="dodge")

    assert fight.waiting() == []


def test_more_degrees_on_toughness_resist_it_all():
    fight = battle()

    assert crush(fight, 19) == {"resisted": True, "snared": False}
    assert fight["Vex"].taken("wounds") == 0


@pytest.mark.parametrize(("agility", "conditions"), [(30, []), (31, ["snared"])])
def test_whoever_is_crushed_is_hurt_and_tests_agility_against_the_snare(agility, conditions):
    fight = battle()
    crush(fight, 20, 6, agility)

    assert fight["Vex"].taken("wounds") == 6 + 3 - 3
    assert fight.conditions("Vex") == conditions


def test_a_bonus_against_psychic_powers_helps_both_tests():
    assert crush(battle(), 39, warding=20)["resisted"]
    assert crush(battle(), 90, 1, 50, warding=20) == {"resisted": False, "snared": False}


def test_the_snared_cannot_move():
    fight = snare(gathering())

    with pytest.raises(NotAllowed, match="Vex is snared"):
        fight.act("Vex", "move")


def test_snares_are_free_to_sustain_and_hold_until_the_last_is_let_go():
    fight = snare(battle())
    fight.next_round()
    snare(fight).next_round()
    fight.next_round()
    assert "2 snares" in shown(fight, "Vex", publicly=True)

    fight.act("Nim", "release_power")
    assert fight.conditions("Vex") == ["snared"]
    fight.act("Nim", "release_power")
    assert fight.conditions("Vex") == []


def test_the_psyker_chooses_whom_to_let_go():
    fight = snare(snare(gathering()), "Kael")
    fight.act("Nim", "release_power", target="Vex")

    assert (fight.conditions("Vex"), fight.conditions("Kael")) == ([], ["snared"])


def test_the_gm_can_make_the_snared_helpless_until_they_are_let_go():
    fight = snare(battle())
    fight.act("Vex", "make_helpless")
    assert "helpless" in fight.conditions("Vex")

    fight.act("Nim", "release_power")

    assert fight.conditions("Vex") == []
    with pytest.raises(NotAllowed, match="not snared"):
        fight.act("Vex", "make_helpless")


def test_letting_go_does_not_free_someone_helpless_for_another_reason():
    fight = snare(battle())
    fight.do(AddCondition("Vex", Condition("helpless")))
    fight.act("Nim", "release_power")

    assert fight.conditions("Vex") == ["helpless"]


def test_a_snare_ends_with_the_turn_in_which_its_psyker_is_knocked_out():
    fight = snare(battle())
    fight.do(AddCondition("Nim", Condition("unconscious")))
    fight.next_turn()

    assert fight.conditions("Vex") == []


def test_a_snare_ends_with_the_encounter():
    fight = snare(battle())
    fight.run(turns.end)

    assert fight.conditions("Vex") == []
