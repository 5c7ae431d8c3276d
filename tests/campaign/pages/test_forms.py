"""Two people with the same form open."""

from datetime import date

from tests.cast import reloaded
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
