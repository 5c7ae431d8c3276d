"""The tracker's own buttons, pressed after someone else has been there first."""

import pytest

from combat.models import Encounter, Prompt
from tests.combat.pages.screens import press
from tests.combat.skirmish import Skirmish
from tests.visitor import Visitor, nothing_changes


def test_next_turn_says_whose_turn_it_has_become(fight, encounter, gm):
    tracker = gm.visit("tracker", encounter)
    fight.turns(2)

    with nothing_changes():
        assert "It is round 1, and Vex’s turn" in press(tracker, "Next turn").text


def test_ending_says_what_is_waiting_first(fight, encounter, gm, hit):
    with nothing_changes():
        warning = press(gm.visit("tracker", encounter), "End")

    assert hit.text in warning.text
    assert "End it anyway" in warning.text
    assert f"Dropped unanswered: {hit.text}" in warning.save().text
    assert fight.seen()["status"] == "ended"


def test_ending_warns_again_of_what_has_come_up_since_the_warning(fight, encounter, gm, hit):
    warning = gm.press("end-encounter", encounter)
    fight.gm.post(f"prompts/{hit.id}/answer/", how="take")

    with nothing_changes():
        assert Prompt.objects.get().text in warning.submit().text


def test_the_api_ends_as_before_and_logs_what_was_dropped(fight, hit):
    assert f"Dropped unanswered: {hit.text}" in fight.gm.post(f"{fight.url}end/")["working"]
    assert hit.text not in str(fight.log(fight.companion)[0])


def test_removing_someone_says_what_is_waiting_on_them(fight, gm, hit):
    assert gm.press("remove-combatant", fight.combatant("Lurker")["id"]).status == 200
    with nothing_changes():
        warning = gm.press("remove-combatant", fight.combatant("Vex")["id"])

    assert hit.text in warning.text
    warning.save()
    assert (fight.order(), fight.prompts()) == (["Kael"], [])


def test_earlier_does_not_go_by_an_order_that_has_changed(fight, gm):
    menu = gm.open("combatant-menu", fight.combatant("Vex")["id"])
    fight.add("Zorn", 20)

    with nothing_changes():
        assert "have changed in the meantime" in press(menu, "Earlier").text


def test_an_initiative_does_not_replace_one_that_was_never_shown(fight, gm):
    form = gm.open("set-initiative", fight.combatant("Vex")["id"])
    fight.gm.patch(fight.place("Vex"), initiative=11)

    with nothing_changes():
        refusal = form.submit(initiative="20")

    assert (refusal.status, refusal.values["initiative"]) == (409, ["20"])
    refusal.save()
    assert fight.order()[0] == "Vex"


def test_adding_a_whole_side_adds_as_many_as_it_said(fight, encounter, gm):
    fight.enlist("Mira")
    dialog = gm.open("add-enemies", encounter)
    fight.enlist("Zorn", side=fight.table.party)

    with nothing_changes():
        refusal = press(dialog, "All 1")

    assert "now has 2 to add, not 1" in refusal.text
    refusal.save(roll="app")
    assert len(fight.order()) == 5


@pytest.mark.parametrize("button", ["Start", "Delete"])
def test_a_prepared_encounter_is_started_or_deleted_as_it_was_shown(db, button):
    fight = Skirmish()
    fight.add("Kael", 15)
    tracker = Visitor(fight.table.gm).visit("tracker", Encounter.objects.get())
    fight.add("Vex", 10)

    with nothing_changes():
        assert "have changed in the meantime" in press(tracker, button).text


def test_an_initiative_roll_does_not_go_to_someone_else(db):
    fight = Skirmish()
    fight.add("Kael")
    fight.add("Vex")
    asking = press(Visitor(fight.table.gm).visit("tracker", Encounter.objects.get()), "Start")
    assert "Initiative for Kael" in asking.text
    fight.gm.delete(fight.place("Kael"))

    with nothing_changes():
        refusal = asking.submit(call="7")

    assert (refusal.status, refusal.values["unused"]) == (409, ["7"])
