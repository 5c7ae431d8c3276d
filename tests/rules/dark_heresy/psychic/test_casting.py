import pytest

from rules.combat import telling
from rules.dark_heresy.costs import halves_left
from rules.errors import Invalid, NotAllowed
from rules.gear import State
from rules.sheet import Talent
from tests.rules.builders import DARK_HERESY, acolyte, item
from tests.rules.dark_heresy.psychic.coven import battle, cast, gathering, power
from tests.rules.dark_heresy.timing.cast import buttons
from tests.rules.fights import heard


def passes_up_to(target, fight, name="Hex", **inputs):
    """Neither roll may be doubles. A push is followed by its phenomena roll."""
    phenomena = [1] * (inputs.get("rating", 0) > 3)
    results = [cast(fight, name, roll, *phenomena, **inputs).result for roll in (target, target + 1)]
    return [each["success"] for each in results] == [True, False]


def read_by(play, *ears):
    lines = [*play.summaries, *play.lines]
    hears = {"party", *ears} if ears == ("Nim",) else set(ears)
    return " ".join(line.text for line in telling.heard(lines, lambda audience: audience & hears))


@pytest.mark.parametrize(("rating", "target"), [(1, 70), (2, 60), (3, 50), (4, 60), (5, 70)])
def test_each_level_held_back_or_pushed_adds_10(rating, target):
    assert passes_up_to(target, gathering(), rating=rating)


def test_a_setting_makes_pushing_harder_but_leaves_holding_back_alone():
    fight = gathering(system=type(DARK_HERESY)({"pushing": "hinders"}))

    assert passes_up_to(30, fight, rating=5)
    assert passes_up_to(60, fight, rating=2)


def test_a_power_is_cast_at_the_psykers_rating_with_its_own_modifier():
    assert passes_up_to(30, gathering(), "Dread")
    assert cast(gathering(), "Dread", 30).result["rating"] == 3


def test_a_power_is_never_cast_below_its_minimum_but_can_be_pushed_up_to_it():
    with pytest.raises(Invalid):
        cast(gathering(), "Dread", 1, rating=1)
    with pytest.raises(NotAllowed, match="needs a psy rating of 2"):
        cast(gathering(psy_rating=1), "Dread", 1)

    assert cast(gathering(psy_rating=1), "Dread", 40, 1, rating=2).result["success"]


@pytest.mark.parametrize(("kind", "most"), [("bound", 5), ("daemonic", 6), ("daemon", 6), ("unbound", 7)])
def test_each_kind_of_psyker_can_push_only_so_far(kind, most):
    assert cast(gathering(psyker=kind), "Hex", 10, 1, rating=most).result["rating"] == most
    with pytest.raises(Invalid):
        cast(gathering(psyker=kind), "Hex", 10, 1, rating=most + 1)


def test_a_psy_focus_adds_10_once_even_as_part_of_something_else():
    lute, charm = item("lute", traits=["psy_focus"]), item("charm", traits=["psy_focus"])

    assert passes_up_to(60, gathering(lute, charm))


@pytest.mark.parametrize("trouble", [{"state": State.FAULTY}, {"hindrances": ["dropped"]}])
def test_a_broken_or_dropped_focus_adds_nothing(trouble):
    assert passes_up_to(50, gathering(item("charm", traits=["psy_focus"], **trouble)))


def test_being_engaged_carries_no_penalty():
    fight = battle()
    fight.act("Nim", "move", engage="Vex")

    assert cast(fight, "Bolt", 50, target="Vex").result["success"]


@pytest.mark.parametrize(("name", "left"), [("Hex", 1), ("Dread", 0)])
def test_a_power_takes_its_action_even_if_it_fails(name, left):
    fight = battle()
    cast(fight, name, 90)

    assert halves_left(fight.scene, fight["Nim"]) == left


def test_a_harmful_power_needs_a_target_and_is_the_turns_one_attack():
    fight = battle()
    with pytest.raises(Invalid, match="needs a target"):
        cast(fight, "Bolt", 90)
    cast(fight, "Bolt", 90, target="Vex")

    with pytest.raises(NotAllowed, match="one Attack action"):
        cast(fight, "Crush", 90, target="Vex")
    assert fight.waiting() == []


def test_only_a_psyker_who_knows_a_power_is_offered_casting():
    assert "Cast a power" in buttons(battle(), "Nim")
    assert "cast" not in buttons(battle(talents=()), "Nim").values()
    with pytest.raises(NotAllowed, match="no psy rating"):
        cast(battle(psy_rating=0), "Hex", 1)


@pytest.mark.parametrize(("roll", "resisted"), [(31, False), (25, False), (15, False), (5, True)])
def test_an_opposed_power_goes_to_more_degrees_and_then_the_higher_bonus(roll, resisted):
    fight = gathering()
    cast(fight, "Dominate", 30, target="Vex")

    assert fight.answer("resist_power", roll).result == {"resisted": resisted}
    assert ("release_power" in buttons(fight, "Nim").values()) != resisted


def test_everyone_sees_an_ordinary_power_but_not_its_numbers():
    play = cast(gathering(), "Hex", 10, target="Vex")

    assert heard(play.summaries + play.lines, "enemies") == ["Nim casts a psychic power on Vex."]


def test_a_subtle_power_is_known_only_to_its_caster():
    play = cast(gathering(), "Link", 10, target="Vex")

    assert "Nim casts Link on Vex" in read_by(play, "Nim")
    assert read_by(play, "party", "Kael") == read_by(play, "enemies", "Vex") == ""
    assert heard(play.summaries + play.lines, "enemies") == []


@pytest.mark.parametrize(
    ("vex", "inputs"),
    [({"psy_rating": 1}, {}), ({"talents": (Talent("Witch Hunter"),)}, {}), ({}, {"knows_the_signs": True})],
)
def test_a_target_who_knows_the_signs_feels_a_subtle_power(vex, inputs):
    play = cast(gathering(vex=acolyte(name="Vex", **vex)), "Link", 10, target="Vex", **inputs)

    assert read_by(play, "enemies", "Vex") == "Vex feels Nim use a power on them."
    assert read_by(play, "enemies") == ""


def test_the_gm_resists_for_a_target_who_has_noticed_nothing():
    fight = gathering()
    cast(fight, "Probe", 10, target="Vex")
    assert [prompt.for_gm for prompt in fight.prompts] == [True]

    play = fight.answer("resist_power", 90)

    assert read_by(play, "enemies", "Vex") == ""
    assert read_by(play, "Nim") == "Vex succumbs to Nim’s power."


def test_a_harmful_power_shows_even_if_it_is_marked_subtle():
    fight = gathering(talents=(power("Needle", effect="bolt", subtle=True),))

    assert heard(cast(fight, "Needle", 90, target="Vex").summaries, "enemies")
