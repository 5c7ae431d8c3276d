"""Leaving a fight and coming back. Kael is acting, and then come Vex and Mira."""

import pytest

from tests.combat.skirmish import Skirmish
from tests.visitor import GAMES


def send_out_and_back(fight, name, initiative):
    fight.gm.delete(fight.place(name))
    fight.add(name, initiative)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("passes", [0, 1])
def test_someone_who_has_had_their_turn_waits_for_the_next_round(db, game, passes):
    fight = Skirmish(game)
    fight.start(Kael=15, Vex=10, Mira=5)
    fight.turns(passes)

    send_out_and_back(fight, "Kael", 1)

    assert fight.turn() == (1, "Vex")
    assert fight.turns(4) == [(1, "Mira"), (2, "Vex"), (2, "Mira"), (2, "Kael")]


def test_someone_who_left_before_their_turn_still_has_it(under_way):
    under_way.gm.delete(under_way.place("Vex"))
    under_way.next_turn()

    under_way.add("Vex", 1)

    assert under_way.turns(2) == [(1, "Vex"), (2, "Kael")]


def test_a_turn_in_an_earlier_round_does_not_count(under_way):
    under_way.gm.delete(under_way.place("Kael"))
    assert under_way.turns(2) == [(1, "Mira"), (2, "Vex")]

    under_way.add("Kael", 1)

    assert under_way.turns(2) == [(2, "Mira"), (2, "Kael")]


def test_a_reaction_that_was_spent_stays_spent(under_way):
    hit = under_way.act(under_way.gm, "Kael", "attack", target=under_way.ids["Vex"], dice=[5])
    under_way.gm.post(f"prompts/{hit['prompts'][0]['id']}/answer/", how="dodge", dice=[1])

    send_out_and_back(under_way, "Vex", 10)

    assert "0 Reactions left" in under_way.combatant("Vex")["readouts"]
