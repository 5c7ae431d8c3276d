"""Two people with the same form open."""

from datetime import date

import pytest
from django.template.loader import render_to_string

from campaign.pages.fields import form_field
from campaign.pages.merging import both_texts
from rules.dice import Need, Reading
from tests.cast import reloaded
from tests.rules.builders import WRATH_GLORY
from tests.visitor import Visitor, nothing_changes


def test_a_stale_edit_keeps_the_typed_text_and_then_adds_to_the_other_persons(table):
    kael = table.character(players=[table.player], notes="One\nTwo")
    stale = Visitor(table.player).open("edit-character", kael)
    Visitor(table.gm).open("edit-character", kael).save({"stats.ws": "70"}, notes="The GM’s")

    with nothing_changes():
        conflict = stale.submit({"stats.bs": "61"}, role="Gunslinger")
    assert conflict.status == 409
    assert "changed by someone else" in conflict.text
    assert conflict.values["role"] == ["Gunslinger"]
    conflict.save()

    kael = reloaded(kael)
    assert (kael.stats["ws"], kael.notes) == (70, "The GM’s")
    assert (kael.stats["bs"], kael.role) == (61, "Gunslinger")


def test_a_date_and_ticks_that_were_left_alone_do_not_undo_someone_elses(table):
    kael, _ = table.character(), table.character("Mira")
    game, gm = table.game(), Visitor(table.gm)
    stale = gm.open("edit-game", game)
    gm.open("edit-game", game).save(played_on="2025-03-01", roster=[kael.id])

    stale.submit(name="The docks").save()

    game = reloaded(game)
    assert (game.name, game.played_on, game.roster) == ("The docks", date(2025, 3, 1), {kael.id})


def test_a_mangled_version_is_refused(table):
    form = Visitor(table.gm).open("edit-character", table.character())

    with nothing_changes():
        answer = form.submit(version="x", seen="x")

    assert answer.status == 400


def test_two_people_adding_to_the_same_notes_lose_neither_text(table):
    kael = table.character(players=[table.player], notes="Scarred.")
    mine = Visitor(table.player).open("edit-character", kael)
    Visitor(table.gm).open("edit-character", kael).save(notes="Scarred.\r\nOwes Vex money.")

    with nothing_changes():
        conflict = mine.submit(notes="Scarred.\r\nFears psykers.")

    assert conflict.values["notes"] == ["Scarred.\r\nOwes Vex money.\r\nFears psykers."]
    assert "their text and yours" in conflict.errors["notes"]
    conflict.save()
    assert reloaded(kael).notes == "Scarred.\nOwes Vex money.\nFears psykers."


def test_a_third_change_while_the_conflict_is_on_the_screen_is_kept_too(table):
    kael, gm = table.character(), Visitor(table.gm)
    mine = gm.open("edit-character", kael)
    gm.open("edit-character", kael).save(notes="One")
    conflict = mine.submit(notes="Mine")
    gm.open("edit-character", kael).save(notes="One\nTwo")

    conflict.submit().save()

    assert reloaded(kael).notes == "One\nTwo\nMine"


@pytest.mark.parametrize(
    ("was", "theirs", "mine", "both"),
    [
        ("", "Theirs", "Mine", "Theirs\nMine"),
        ("Old.", "Old. Theirs.", "Old. Mine.", "Old. Theirs.\nMine."),
        ("Old", "", "Old\nMine", "Mine"),
        ("Old", "Old\nTheirs", "New", "New\nTheirs"),
        ("a\nb\nc", "A\nb\nc", "a\nb\nC", "A\nb\nC"),
        ("a\nb", "a\nTheirs", "a\nMine", "a\nTheirs\nMine"),
        ("Owes 1", "Owes 10", "Owes 15", "Owes 10\nOwes 15"),
        ("a\nb", "Theirs\na\nb", "a\nMine\nb", "Theirs\na\nMine\nb"),
    ],
)
def test_two_texts_are_put_together(was, theirs, mine, both):
    assert both_texts(was, theirs, mine) == both


def test_a_conflict_shows_what_the_other_person_changed(table):
    kael, gm = table.character(), Visitor(table.gm)
    mine = gm.open("edit-character", kael)
    gm.open("edit-character", kael).save({"stats.ws": "70", "stats.bs": "71"}, hidden="on")

    conflict = mine.submit({"stats.bs": "61"})

    assert "They changed: Weapon Skill, Ballistic Skill, Hidden" in conflict.text
    assert (conflict.values["stats.ws"], conflict.values["stats.bs"]) == (["70"], ["61"])
    assert conflict.errors == {"stats.bs": "They made this “71”. Saving replaces it."}
    conflict.save({"stats.ws": "50"})
    kael = reloaded(kael)
    assert (kael.stats["ws"], kael.stats["bs"], kael.hidden) == (50, 61, True)


def test_two_peoples_ticks_both_count(table):
    kael, mira, quill = (table.character(name) for name in ("Kael", "Mira", "Quill"))
    game, gm = table.game(roster=[kael, mira]), Visitor(table.gm)
    mine = gm.open("edit-game", game)
    gm.open("edit-game", game).save(roster=[kael.id])

    mine.submit(roster=[kael.id, mira.id, quill.id]).save()

    assert reloaded(game).roster == {kael.id, quill.id}


def test_a_wound_taken_meanwhile_is_no_reason_to_refuse_an_edit(table):
    kael, gm = table.character(), Visitor(table.gm)
    form = gm.open("edit-character", kael)
    gm.open("damage", kael, "injury").save(amount=3)

    form.save(role="Gunslinger")

    assert reloaded(kael).role == "Gunslinger"


def test_editing_a_stat_leaves_a_gm_as_the_player(table):
    kael = table.character(players=[table.gm])

    Visitor(table.gm).open("edit-character", kael).save({"stats.ws": "61"})

    assert [each.member.user for each in kael.controls.all()] == [table.gm]


@pytest.mark.parametrize("blank", ["", " ", "-"])
def test_a_stat_that_is_cleared_is_asked_for(table, blank):
    form = Visitor(table.gm).open("edit-character", table.character(stats={"ws": 72}))

    with nothing_changes():
        asked = form.submit({"stats.ws": blank}, role="Gunslinger")

    assert asked.errors == {"stats.ws": "Give a number. It was 72."}
    assert asked.values["role"] == ["Gunslinger"]


def test_a_box_that_was_not_sent_changes_nothing(table):
    kael = table.character(stats={"ws": 72}, notes="Scarred.")

    Visitor(table.gm).open("edit-character", kael).save({"stats.ws": []}, notes=[], role="Gunslinger")

    assert (reloaded(kael).stats["ws"], reloaded(kael).notes) == (72, "Scarred.")


def test_a_box_for_two_dice_says_that_a_dot_can_part_them():
    html = render_to_string("forms/dice.html", {"rolls": [(Need(2, 6, "Damage", Reading.TOTAL), "")]})

    assert "each die with a dot between, such as 1.2" in html
    assert "Read as a total of 12" in html


def test_a_box_keeps_a_dash_that_means_something():
    salvo, damage = (form_field(WRATH_GLORY.profile[key]) for key in ("salvo", "damage"))

    assert [salvo.clean(typed) for typed in ("–", "-", "", "2")] == [-1, -1, None, 2]
    assert (salvo.prepare_value(-1), salvo.has_changed(-1, "–"), damage.clean("–")) == ("–", False, None)
