import pytest

from rules.conditions import Condition, Until
from rules.effects import AddCondition
from rules.reference import rule_behind, rules_in
from rules.rulebook import article, articles
from rules.systems import systems
from tests.rules.builders import INQUISITOR, agent
from tests.rules.fights import Fight


def read(game, key, **settings):
    return article(systems()[game](settings), rules_in(game)[key])


def found(game, search):
    return [each.rule.key for each in articles(systems()[game](), search)]


@pytest.mark.parametrize("game", systems())
def test_every_action_belongs_to_a_rule(game):
    assert [name for name in systems()[game].fighting.actions if not rule_behind(game, name)] == []


@pytest.mark.parametrize("game", systems())
def test_every_table_belongs_to_a_rule_and_has_a_cell_under_each_heading(game):
    assert systems()[game].tables.keys() <= rules_in(game).keys()
    for table in (table for each in articles(systems()[game]()) for table in each.tables):
        assert {len(row) for row in table.rows} == {len(table.headings)}, table.title


@pytest.mark.parametrize(
    ("game", "action", "key"),
    [
        ("dark_heresy", "move", "moving"),
        ("dark_heresy", "attack", "attacks"),
        ("dark_heresy", "opposed_test", "opposed_tests"),
        ("dark_heresy", "cast", "focus"),
        ("inquisitor", "declare", "action_dice"),
        ("wrath_glory", "test", "tests"),
    ],
)
def test_an_action_that_several_rules_list_is_explained_by_its_main_one(game, action, key):
    assert rule_behind(game, action) == key


@pytest.mark.parametrize(
    ("game", "key", "row"),
    [
        ("inquisitor", "attacks", ["31–35", "Groin"]),
        ("inquisitor", "action_dice", ["Sprint over rubble", "10", "Always"]),
        (
            "inquisitor",
            "risky_actions",
            ["Forcing a door", "Bounces off the door; stunned for the rest of the turn"],
        ),
        ("inquisitor", "grenade", ["5–6", "It is a dud"]),
        (
            "wrath_glory",
            "complications",
            ["31–33", "Weapon jam", "Combat Action, Tech DN 2", "The weapon cannot malfunction"],
        ),
        ("wrath_glory", "remedies", ["Jammed", "Clear the jam", "Combat Action, Tech DN 2"]),
        ("dark_heresy", "attacks", ["Semi-auto or Swift", "Half", "+0", "2 degrees"]),
        ("dark_heresy", "attack_modifiers", ["Extreme range", "−30"]),
        ("dark_heresy", "hit_locations", ["31–70", "Body"]),
        ("dark_heresy", "difficulty", ["Very hard", "−30"]),
        ("dark_heresy", "cover", ["Rockcrete", "16", "Heavy"]),
        ("dark_heresy", "moving", ["Higher obstacle", "Athletics or Acrobatics +20", "No way past"]),
        ("dark_heresy", "carrying", ["0", "0.9", "2.25", "4.5"]),
        ("dark_heresy", "carrying", ["7", "45", "90", "180"]),
        ("dark_heresy", "requisition", ["Ubiquitous", "None needed"]),
        ("dark_heresy", "requisition", ["Near unique", "−50"]),
        ("dark_heresy", "known_conditions", ["Helpless", "Cannot act or evade."]),
        ("inquisitor", "item_traits", ["Toolkit", "Lets its side attempt repairs."]),
    ],
)
def test_a_rule_prints_the_game_s_own_figures(game, key, row):
    assert row in [each for table in read(game, key).tables for each in table.rows]


def test_a_line_that_names_no_rule_follows_from_its_action_or_its_condition():
    fight = Fight(INQUISITOR, agent(name="Kael"))
    fight.do(AddCondition(fight["Kael"].id, Condition("dazed", until=Until.TEST_PASSED, test_stat="t")))

    play = fight.act("Kael", "shake_off", 1)

    assert [line.rule for line in play.lines] == ["durations", "known_conditions"]


def test_a_rule_gives_the_campaign_s_own_setting():
    [usual] = read("inquisitor", "skilled_repairs").settings
    [changed] = read("inquisitor", "skilled_repairs", skilled_attempts="each_companion").settings

    assert (usual.chosen, changed.chosen) == ("One in all", "One for each companion")


def test_a_search_needs_every_word_and_looks_in_tables():
    assert "cover" in found("dark_heresy", "PLASTEEL sandbags")
    assert found("dark_heresy", "plasteel garrote") == []


def test_a_search_takes_a_hyphen_for_a_minus():
    assert "blind_attacks" in found("dark_heresy", "-40")


def test_a_search_for_a_mark_finds_the_rules_that_carry_it():
    assert "mobs" in found("wrath_glory", "unverified")
    assert "reliable" not in found("wrath_glory", "unverified")


def test_the_overhaul_is_credited_only_in_its_own_game():
    assert found("dark_heresy", "chains of malice") == ["malice_overhaul"]
    assert found("inquisitor", "chains of malice") == []
