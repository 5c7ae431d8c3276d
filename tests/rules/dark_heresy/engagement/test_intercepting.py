import pytest

from rules.errors import NotAllowed
from tests.rules.dark_heresy.engagement.melee import MISS, RIFLE, SPEAR, SWORD, engaged
from tests.rules.dark_heresy.timing.cast import asked, skirmish


def waiting(arm):
    """Kael holds an attack, and it is Vex's turn."""
    fight = skirmish(arm)
    fight.act("Kael", "hold_action", held="attack")
    fight.next_turn()
    return fight


@pytest.mark.parametrize(
    "move", [{"engage": "Kael"}, {"entering": ["Kael"]}, {"pace": "run", "entering": ["Kael"]}]
)
def test_a_held_reach_attack_stops_and_engages_someone_who_moves_or_runs_in_even_if_it_misses(move):
    fight = waiting(SPEAR)
    fight.act("Vex", "move", **move)
    fight.answer("intercept", 61)

    assert (engaged(fight), fight.prompts) == ({"Vex": "reach"}, [])
    assert (fight.conditions("Kael"), fight.conditions("Vex")) == ([], [])


@pytest.mark.parametrize(("pace", "target"), [("full", 40), ("run", 60)])
def test_it_is_a_standard_attack_and_a_runner_is_easier_to_hit(pace, target):
    for roll, evaders in ((target, ["Vex"]), (target + 1, [])):
        fight = waiting(SPEAR)
        fight.act("Vex", "move", pace=pace, entering=["Kael"])
        fight.answer("intercept", roll)

        assert asked(fight, "evade") == evaders


@pytest.mark.parametrize("arm", [SWORD, RIFLE])
def test_no_other_held_attack_stops_them(arm):
    fight = waiting(arm)
    fight.act("Vex", "move", engage="Kael")

    assert (engaged(fight), fight.prompts) == ({"Vex": "adjacent"}, [])


def test_a_charge_is_not_stopped_though_the_held_attack_is_still_made():
    fight = waiting(SPEAR)
    fight.act("Vex", "charge", MISS, target="Kael")
    assert fight.prompts == []

    fight.act("Kael", "attack", MISS, target="Vex")
    assert (engaged(fight), fight.conditions("Kael")) == ({"Vex": "adjacent"}, [])


def test_one_held_attack_is_not_made_twice():
    fight = waiting(SPEAR)
    fight.act("Vex", "move", engage="Kael")
    fight.act("Kael", "attack", MISS, target="Vex")

    with pytest.raises(NotAllowed, match="no reach attack held"):
        fight.answer("intercept", MISS)
