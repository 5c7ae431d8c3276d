"""What the GM arranges before the start."""

import re

import pytest

from tests.combat.pages.screens import press
from tests.combat.skirmish import Skirmish


@pytest.fixture
def fight(db):
    """Prepared, with Kael and two throwaway copies of Vex."""
    fight = Skirmish()
    fight.add("Kael", 15)
    fight.gm.post(f"{fight.url}add-enemies/", character=fight.enlist("Vex"), copies=2, initiative=5)
    return fight


def from_the_menu(fight, gm, name, words):
    menu = gm.open("combatant-menu", fight.combatant(name)["id"])
    answer = press(menu, words)
    assert answer.status == 200, answer.text


def test_an_enemy_who_is_hidden_from_the_menu_stays_hidden_at_the_start(fight, gm):
    first, second = fight.order()[1:]
    log = fight.log(fight.player)

    from_the_menu(fight, gm, second, "Hide")

    assert fight.log(fight.player) == log
    fight.start()
    assert fight.order(fight.player) == ["Kael", first]
    assert second not in str(fight.log(fight.player))


def test_the_gm_can_think_again_and_the_players_hear_nothing(fight, gm):
    everyone, log = fight.order(), fight.log(fight.player)

    from_the_menu(fight, gm, everyone[1], "Hide")
    from_the_menu(fight, gm, everyone[1], "Reveal at the start")

    assert fight.log(fight.player) == log
    fight.player.get(fight.sheet(everyone[1]), 404)
    fight.start()
    assert fight.order(fight.player) == everyone


def test_preparing_logs_nothing_even_to_the_side_that_the_enemies_are_on(fight):
    logs = fight.log(fight.player), fight.log(fight.rival)

    fight.gm.post(f"{fight.url}add-enemies/", character=fight.ids["Vex"], copies=2)
    *_, kept, spare = fight.order()
    fight.give(kept, catalogue="sword")
    fight.afflict(kept, "prone")
    fight.gm.patch(fight.place(kept), position=0)
    fight.gm.delete(fight.place(spare))
    fight.gm.delete(fight.place("Kael"))
    fight.gm.delete(fight.url)

    assert (fight.log(fight.player), fight.log(fight.rival)) == logs


@pytest.mark.parametrize("way", ["sheet", "sheet, after showing them", "place"])
def test_the_api_keeps_an_enemy_hidden_too(fight, way):
    first, second = fight.order()[1:]
    if way == "place":
        fight.gm.patch(fight.place(second), lurks=True)
    else:
        fight.hide(second, way == "sheet")
        fight.hide(second)

    assert fight.combatant(second)["lurks"]
    fight.start()
    assert fight.order(fight.player) == ["Kael", first]


@pytest.mark.parametrize("lurks", [True, False])
def test_who_is_seen_at_the_start_cannot_be_undone_from_under_it(fight, lurks):
    enemy = fight.place(fight.order()[1])
    fight.gm.patch(enemy, lurks=not lurks)
    fight.gm.patch(enemy, lurks=lurks)
    choice = fight.log()[0]
    fight.start()

    assert "Ambush starts" in fight.undo(choice, expect=409)["detail"]


def test_redoing_the_start_does_not_show_an_enemy_who_has_since_been_hidden(fight, gm):
    taken_back = fight.undo(fight.start())
    from_the_menu(fight, gm, fight.order()[1], "Hide")

    assert "in the way" in fight.undo(taken_back, expect=409)["detail"]


def test_redoing_the_start_does_not_leave_a_newcomer_unseen(fight):
    taken_back = fight.undo(fight.start())
    fight.gm.post(f"{fight.url}add-enemies/", character=fight.ids["Vex"], copies=1)

    assert "in the way" in fight.undo(taken_back, expect=409)["detail"]


def test_whose_turn_offers_only_those_in_this_fight(fight, gm):
    def offered():
        html = gm.open("add-condition", fight.ids["Kael"]).html
        return set(re.findall(r'value="(\w+)"', html.split('name="timer"')[1].split("</select>")[0]))

    fight.start()
    fight.gm.post(f"{fight.url}end/")
    assert offered() == {fight.ids["Kael"], fight.ids["Vex"]}

    fight.url = fight.prepare("Second")
    fight.gm.post(f"{fight.url}add-enemies/", character=fight.ids["Vex"], copies=2)
    fight.start(Kael=15)

    assert offered() == {each["character"] for each in fight.seen()["combatants"]}
