from dataclasses import replace
from random import Random

import pytest

from rules.qualities.drafts import draft
from rules.qualities.quality import WRITTEN
from rules.qualities.reading import read_quality
from rules.qualities.writing import write_quality
from rules.rulebook import articles, look_up
from tests.rules.builders import DARK_HERESY, EVERY_GAME, game_name, with_house

GAME = DARK_HERESY.own_lexicon()
KEEN = {"name": "Well-honed", "sort": "weapon", "lines": [{"target": "damage", "amount": 2}]}


@pytest.mark.parametrize("system", EVERY_GAME, ids=game_name)
def test_every_quality_of_a_game_is_read_back_as_it_was_written(system):
    for quality in system.lexicon.qualities.values():
        again = read_quality(write_quality(quality), system.vocabulary())

        assert replace(quality, **{name: getattr(again, name) for name in WRITTEN}) == quality


def test_a_part_that_cannot_be_read_holds_up_no_other():
    lines = [{"target": "luck", "amount": 1}, {"target": "hit", "amount": 0}, {"target": "hit", "amount": 5}]

    drafted = draft({"name": "", "sort": "weapon", "lines": lines}, GAME)

    assert set(drafted.problems) == {"name", "lines.0.target", "lines.1"}
    assert drafted.words["lines.2"] == "+5 to hit."


def test_one_that_does_nothing_and_says_nothing_is_refused():
    assert list(draft({"name": "Odd", "sort": "weapon"}, GAME).problems) == ["reminder"]


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("WELL HONED", "already has Well-honed"),
        ("wellhoned", "already has Well-honed"),
        ("Melee", "built into the rules"),
        ("tearing", "built into the rules"),
        ("Mighty Shot", "among its talents"),
        ("Proven 3", "read as Proven (3)"),
        ("Frost (2)", "Leave the brackets off"),
        ("Hot, sharp", "Leave out commas"),
        ("ß" * 32, "shorter"),
    ],
)
def test_a_name_that_would_mean_something_else_is_refused(name, why):
    others = [draft(KEEN, GAME).finished()]

    assert why in draft(KEEN | {"name": name}, GAME, others).problems["name"]


def test_one_with_the_name_of_a_data_entry_takes_its_place_under_every_spelling():
    written = KEEN | {"name": "MANSTOPPER", "sort": "ammunition"}
    lexicon = with_house(DARK_HERESY, written).lexicon

    assert draft(written, GAME).replaces.name == "Man-stopper"
    assert len(lexicon.qualities) == len(GAME.qualities)
    assert [line.target for line in lexicon.word("man-stopper").quality.lines] == ["damage"]


def test_nonsense_anywhere_is_a_problem_and_never_a_crash():
    random = Random(11)
    junk = [
        None,
        True,
        -1,
        10**30,
        1.5,
        "",
        "\0",
        "!",
        "İ" * 40,
        [],
        [[]],
        {},
        {"": 1},
        ["not"],
        ["foe_has or"],
    ]
    good = write_quality(GAME.qualities["concussive"]) | write_quality(GAME.qualities["maximal"])
    good |= {"name": "Odd", "riders": write_quality(GAME.qualities["concussive"])["riders"]}

    def spoiled(value):
        if not (isinstance(value, dict | list) and value) or random.random() < 0.2:
            return random.choice(junk)
        copy = value.copy()
        key = random.choice(list(copy)) if isinstance(copy, dict) else random.randrange(len(copy))
        copy[key] = spoiled(copy[key])
        return copy

    drafts = [draft(good | {key: spoiled(good[key])}, GAME) for key in WRITTEN for _ in range(15)]

    assert sum(bool(each.problems) for each in drafts) > len(drafts) / 2


@pytest.mark.parametrize("system", EVERY_GAME, ids=game_name)
def test_the_reference_lists_every_quality_with_its_mark(system):
    game = with_house(system, KEEN, {"name": "Noisy", "reminder": "Wakes the guards."})
    [listing] = (each for each in articles(game) if each.rule.key == "item_traits")
    marks = {(row[0].partition(" (")[0], row[1]) for table in listing.tables for row in table.rows}

    assert marks >= {("Well-honed", "Automated"), ("Noisy", "Reminder")}
    for each in system.lexicon.qualities.values():
        mark = ("Automated" if each.automated else "Reminder") + ", unverified" * each.unverified
        assert (each.name, mark) in marks


def test_a_search_of_the_reference_needs_its_words_in_one_quality():
    game = with_house(DARK_HERESY, KEEN, {"name": "Noisy", "reminder": "Wakes the squigs."})

    [finding] = look_up(game, "noisy squigs")

    assert [each.title for each in finding.article.qualities] == ["Noisy"]
    assert look_up(game, "honed squigs") == []
