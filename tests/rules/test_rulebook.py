import pytest

from rules.conditions import Condition, Until
from rules.effects import AddCondition
from rules.fields import Choice
from rules.reference import rule_behind, rules_in
from rules.rulebook import article, articles, look_up
from rules.searching import synonyms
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
        (
            "inquisitor",
            "item_traits",
            ["Climbing aid", "Automated", "A rope or the like: makes a high climb safe."],
        ),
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


@pytest.mark.parametrize(
    ("title", "row", "says"), [("Terrain", "Stairs", "prone"), ("Ways to attack", "Spray", "no roll")]
)
def test_a_table_tells_of_the_row_that_is_an_exception(title, row, says):
    tables = {table.title: table for each in articles(systems()["dark_heresy"]()) for table in each.tables}
    rows = [" ".join(each).lower() for each in tables[title].rows if row.lower() in each[0].lower()]

    assert {says in each for each in rows} == {True}


def test_inquisitors_shooting_melee_and_advancement_are_marked_as_unverified():
    assert {"attacks", "ranges", "defence", "injuries", "prices"} <= set(found("inquisitor", "unverified"))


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


def shown(game, search, **settings):
    """Each finding's title and excerpts, with what is highlighted in brackets."""

    def written(runs):
        return "".join(f"[{run.text}]" if run.found else run.text for run in runs)

    findings = look_up(systems()[game](settings), search)
    return {written(each.title): [written(part.runs) for part in each.excerpts] for each in findings}


@pytest.mark.parametrize("game", systems())
def test_titles_come_first_and_the_closest_of_them_leads(game):
    titles = list(shown(game, "power"))

    assert titles[0] == "[Power]"
    assert titles == sorted(titles, key=lambda title: "[" not in title)


@pytest.mark.parametrize(
    ("game", "search", "key"),
    [
        ("dark_heresy", "friendly fire", "stray_hits"),
        ("dark_heresy", "Friendly-Fire?", "stray_hits"),
        ("wrath_glory", "friendly fire", "inconvenient_target"),
        ("dark_heresy", "encumbrance", "carried_weight"),
        ("inquisitor", "encumbered", "load"),
        ("inquisitor", "encum", "load"),
        ("inquisitor", "armor", "damage"),
        ("inquisitor", "hit points", "injuries"),
        ("dark_heresy", "xp", "advances"),
        ("dark_heresy", "grappled", "grappling"),
        ("dark_heresy", "gärröte", "garrotes"),
        ("inquisitor", "power_drain", "power"),
        ("inquisitor", "automatic results", "tests"),
    ],
)
def test_a_player_s_own_word_leads_to_the_rule(game, search, key):
    assert found(game, search)[0] == key


def test_a_short_word_is_not_found_in_the_middle_of_others_but_a_long_one_is():
    assert set(found("dark_heresy", "xp")) == {"advances", "creation", "recovery"}
    assert "jams" in found("dark_heresy", "heating")


def test_every_synonym_leads_somewhere():
    book = [each for system in systems().values() for each in articles(system())]
    ours = {word for words in synonyms().values() for word in words}

    assert [word for word in ours if not any(each.mentions([word]) for each in book)] == []


def test_an_excerpt_is_short_and_highlights_the_word_as_the_rule_spells_it():
    excerpts = [text for texts in shown("dark_heresy", "armor").values() for text in texts]

    assert len(excerpts) > 10
    assert [text for text in excerpts if len(text) > 200 or "[armour" not in text.lower()] == []


def test_an_excerpt_from_the_middle_says_so_and_cuts_no_word():
    [[text]] = shown("inquisitor", "rounded makeshift").values()

    assert text.startswith("… ")
    assert text.endswith("half of its full figure, [rounded] up.")
    assert f" {text[2:].replace('[', '').replace(']', '')}" in read("inquisitor", "power").rule.text


def test_a_search_for_a_setting_shows_the_campaign_s_choice():
    excerpts = shown("dark_heresy", "friendly fire", friendly_fire="never")["Where a miss goes"]

    assert "A shot into a melee [hits an ally]: Never" in excerpts


def test_a_search_for_a_mark_gives_every_line_that_carries_it_whole():
    book = articles(systems()["inquisitor"]())

    assert shown("inquisitor", "Ruling") == {
        each.rule.title: each.rule.rulings for each in book if each.rule.rulings
    }


@pytest.mark.parametrize("search", ["(", "a\\", "[*+", "((ing", "\x00", "剑", "🙂", "?", '"', "x " * 500])
def test_anything_at_all_can_be_typed(search):
    assert shown("inquisitor", f"{search} squig") == {}
    assert all(shown("inquisitor", search).values())


@pytest.mark.parametrize(
    ("game", "key", "setting", "says", "no_longer"),
    [
        ("inquisitor", "power", {"power_drain": "every_game"}, "used or not", "in which the item was used"),
        ("inquisitor", "tests", {"automatic_results": False}, "No roll passes or fails", "96 or more"),
        ("dark_heresy", "stray_hits", {"friendly_fire": "any_miss"}, "Any miss at all", "or an ally"),
        ("dark_heresy", "stray_hits", {"friendly_fire": "never"}, "No miss hits an ally", "then an ally"),
        ("dark_heresy", "focus", {"pushing": "hinders"}, "pushed takes 10 off", "also worth +10"),
        ("dark_heresy", "cover_in_melee", {"cover_in_melee": False}, "leaves cover out", "low wall"),
    ],
)
def test_a_rule_reads_as_the_campaign_plays_it(game, key, setting, says, no_longer):
    usual, changed = (
        " ".join([rule.text, *rule.rulings, *rule.unverified])
        for rule in (read(game, key).rule, read(game, key, **setting).rule)
    )

    assert (says in changed, no_longer in changed) == (True, False)
    assert (says in usual, no_longer in usual) == (False, True)


@pytest.mark.parametrize("game", systems())
def test_every_choice_of_a_setting_has_its_own_wording_for_phrases_that_are_still_there(game):
    for rule in rules_in(game).values():
        written = " ".join([rule.text, *rule.rulings, *rule.unverified])
        for field in (systems()[game].setting_fields[key] for key in rule.settings):
            values = field.options if isinstance(field, Choice) else (True, False)
            others = {str(value).lower() for value in values if value != field.default}
            wordings = rule.instead.get(field.key, {})

            assert wordings.keys() == others, f"Give {rule.key} an `instead.{field.key}.VALUE`."
            assert [old for each in wordings.values() for old in each if old not in written] == []
