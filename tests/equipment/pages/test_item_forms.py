import pytest

from tests.cast import Table, reloaded
from tests.visitor import Visitor, nothing_changes


@pytest.fixture
def table(db):
    return Table.lay("dark_heresy")


@pytest.fixture
def gun(table):
    profile = {"damage": "1d10+3", "range": 150}
    kael = table.character(players=[table.player])
    return table.item(kael, "Long-las", kind="weapon", profile=profile, traits=["accurate", "proven_3"])


def test_qualities_are_added_rated_and_removed_and_nothing_is_saved_until_the_end(table, gun):
    form = Visitor(table.gm).open("edit-item", gun)
    with nothing_changes():
        form = form.submit(preview=1, add="", other_traits="Felling(4), proven (2); Soul drinker")
        assert form.values["traits"] == ["accurate", "proven_2", "felling_4", "soul_drinker"]
        assert "Make it a house quality" in form.text
        form = form.submit(preview=1, add="", other_traits="tear").submit(preview=1, remove="accurate")
        refused = form.submit({"bracket.felling_4": "lots"})
        assert refused.errors == {"traits": "Felling takes a whole number from 0 to 999."}
        assert refused.values["bracket.felling_4"] == ["lots"]

    toast = form.save({"bracket.felling_4": "1"}, other_traits="Primitive")

    assert reloaded(gun).traits == ["proven_2", "felling_1", "soul_drinker", "tearing", "primitive"]
    assert "Primitive does nothing without a rating" in toast.text
    assert "shown only as a reminder: Soul drinker." in toast.text


def test_another_kind_keeps_every_figure_and_a_preview_finds_no_fault(table, gun):
    form = Visitor(table.player).open("edit-item", gun)

    armour = form.submit(
        {"profile.armour": "4", "weight": "heavy"}, preview=1, kind="armour", other_traits="Holy,"
    )

    assert (armour.status, armour.errors, armour.values["weight"]) == (200, {}, ["heavy"])
    assert "Long-las 1d10+3 · 150 m · armour 4 (all) Accurate Proven (3) Holy (reminder)" in armour.text
    assert "Kept, though unusual for this kind Damage" in armour.text
    assert "house quality" not in armour.submit(preview=1, add="").text
    armour.save(weight="2")
    assert reloaded(gun).profile == {"damage": "1d10+3", "range": 150, "armour": 4}


def test_two_peoples_qualities_are_put_together_even_after_a_redraw(table, gun):
    mine, theirs = (Visitor(user).open("edit-item", gun) for user in (table.player, table.gm))
    theirs.save(traits=["proven_3"], other_traits="Tearing")

    clash = mine.submit(preview=1, add="Reliable").submit({"bracket.proven_3": "4"})
    assert clash.status == 409
    clash.save()

    assert sorted(reloaded(gun).traits) == ["proven_4", "reliable", "tearing"]


def test_an_unknown_word_is_known_once_it_has_been_made_a_house_quality(table, gun):
    form = Visitor(table.gm).open("edit-item", gun).submit(preview=1, add="Soul drinker (2)")

    form.follow("Make it a house quality").save({"lines-0-target": "damage", "lines-0-amount.constant": "1"})

    assert "1d10+4 · 150 m Accurate Proven (3) Soul drinker (2) Weight" in form.submit(preview=1).text
