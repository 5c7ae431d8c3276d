import pytest

from rules.gear import Kind
from rules.modifiers import Modifier
from rules.qualities.explanations import explain_talent, gist, spelled_out, worth_listing
from rules.qualities.reminders import unheeded_talent
from rules.sheet import Talent
from rules.spelling import key_of
from tests.rules.builders import DARK_HERESY, EVERY_GAME, game_name, item, with_house

LEXICON = with_house(DARK_HERESY, {"name": "Dread", "sort": "talent", "takes": "rating"}).lexicon


def listed(gear):
    return [(each.label, each.mark) for each in worth_listing(LEXICON, gear)]


def test_a_row_marks_what_will_do_nothing_and_leaves_out_the_obvious():
    traits = ["ranged", "uses_ammo", "proven_3", "felling", "soul_drinker_2"]

    assert listed(item("Long-las", Kind.WEAPON, traits=traits)) == [
        ("Felling", "Reminder"),
        ("Proven (3)", "Automated"),
        ("Soul drinker (2)", "Reminder"),
    ]


def test_the_row_of_special_rounds_says_what_they_do_and_that_of_their_gun_does_not():
    assert gist(LEXICON, item("Man-stopper rounds", Kind.CONSUMABLE)) == ["+3 penetration."]
    assert gist(LEXICON, item("Stub gun", Kind.WEAPON, traits=["man_stopper"])) == []


def test_a_row_does_not_repeat_its_name_or_its_profile():
    assert listed(item("Force sword", Kind.WEAPON, traits=["force"], profile={"primitive": 7})) == []


@pytest.mark.parametrize(
    ("talent", "mark", "warning"),
    [
        (Talent("mighty shot"), "Automated", ""),
        (Talent("Dread"), "Reminder", "Dread does nothing without a rating, such as Dread (2)."),
        (Talent("Cook"), "Reminder", "Not known to this game, so shown only as a reminder: Cook."),
        (
            Talent("Cook", (Modifier("t", 5),)),
            "Automated",
            "Not known to this game, so only its own modifiers count: Cook.",
        ),
    ],
)
def test_a_talent_is_marked_and_named_if_it_will_do_nothing(talent, mark, warning):
    assert (explain_talent(LEXICON, talent).mark, "".join(unheeded_talent(LEXICON, talent))) == (
        mark,
        warning,
    )


@pytest.mark.parametrize(
    ("word", "written"),
    [
        ("proven_3", "Proven (3)"),
        ("twin_linked", "Twin-linked"),
        ("twinlinked", "Twinlinked"),
        ("x_07", "X (07)"),
    ],
)
def test_a_word_is_spelled_out_as_people_write_it(word, written):
    assert spelled_out(LEXICON, word) == written


@pytest.mark.parametrize("system", EVERY_GAME, ids=game_name)
def test_every_word_that_is_spelled_out_is_stored_as_itself_again(system):
    words = [f"{key}{ending}" for key in system.lexicon.qualities for ending in ("", "_3", "_orks")]

    assert [key_of(spelled_out(system.lexicon, word)) for word in words] == words
