"""What was on a screen a moment ago says what has become of it."""

import pytest

from combat.models import Encounter
from tests.combat.pages.screens import press
from tests.visitor import Visitor


@pytest.mark.parametrize(
    ("happen", "news"),
    [
        (lambda fight, url: fight.gm.post(f"{url}answer/", how="take"), "has already been answered by gm"),
        (lambda fight, url: fight.gm.post(f"{url}dismiss/"), "has already been dismissed by gm"),
        (lambda fight, url: fight.undo(), "no longer waiting: “Undone: Kael"),
        (lambda fight, url: fight.gm.post(f"{fight.url}end/"), "no longer waiting: “Ambush ends.”"),
    ],
)
def test_a_prompt_that_has_gone_says_what_became_of_it(fight, hit, happen, news):
    form = Visitor(fight.table.rival).open("prompt", hit)
    happen(fight, f"prompts/{hit.id}/")

    late = form.submit(call="12")

    assert (late.status, news in late.text) == (404, True), late.text


@pytest.mark.parametrize("who", ["companion", "outsider"])
def test_it_says_nothing_to_those_who_never_saw_it(fight, hit, who):
    fight.gm.post(f"prompts/{hit.id}/dismiss/")
    visitor = Visitor(getattr(fight.table, who))

    assert visitor.open("prompt", hit).text == visitor.open("prompt", "nosuchprompt").text


def test_a_player_is_told_that_the_start_was_undone(fight, encounter, player):
    fight.undo()
    fight.prepare("Secret")

    assert "has undone the start" in player.open("tracker", encounter).text
    never_started = player.open("tracker", Encounter.objects.get(name="Secret"))
    assert never_started.text == player.open("tracker", "nosuchfight").text


def test_removing_someone_twice_says_so(fight, gm):
    menu = gm.open("combatant-menu", fight.combatant("Vex")["id"])
    press(menu, "Remove")

    assert "Vex has already been removed" in press(menu, "Remove").text


def test_the_api_says_so_too(fight, hit):
    fight.gm.post(f"prompts/{hit.id}/dismiss/")

    assert "already been dismissed" in fight.rival.post(f"prompts/{hit.id}/answer/", 404)["detail"]


@pytest.mark.parametrize("hidden", [True, False])
def test_lost_gear_does_not_tell_of_a_hidden_enemy_who_had_it(fight, player, hidden):
    knife = fight.give("Kael", catalogue="knife")
    fight.gm.post(f"{fight.url}add-enemies/", character=fight.ids["Vex"], initiative=1, hidden=hidden)
    fight.gm.post(f"items/{knife}/give/", character=fight.seen()["combatants"][-1]["character"])
    fight.gm.post(f"{fight.url}end/")
    fight.gm.delete(fight.url)

    assert ("Ambush is deleted" in player.open("item", knife).text) == (not hidden)
