from dataclasses import replace

import pytest

from rules.errors import Invalid
from tests.rules.builders import cargo
from tests.rules.dark_heresy.skills.kit import kael, target_of
from tests.rules.dark_heresy.timing.cast import asked, stun
from tests.rules.fights import heard

DIFFICULTIES = (
    *("trivial", "elementary", "simple", "easy", "routine", "ordinary", "challenging"),
    *("difficult", "hard", "very_hard", "arduous", "punishing", "hellish"),
)


@pytest.mark.parametrize(
    ("roll", "success", "degrees"),
    [(39, True, 2), (40, True, 1), (42, True, 1), (43, False, 1), (49, False, 1), (50, False, 2)],
)
def test_degrees_are_one_more_than_the_gap_between_the_tens(roll, success, degrees):
    assert kael(wp=42).act("Kael", "test", roll, stat="wp").result == {"success": success, "degrees": degrees}


@pytest.mark.parametrize(("unnatural", "roll", "degrees"), [(2, 42, 2), (3, 42, 3), (3, 43, 1)])
def test_half_of_unnatural_is_added_to_a_success_only(unnatural, roll, degrees):
    play = kael(s=42, unnatural_s=unnatural).act("Kael", "test", roll, stat="s")

    assert play.result["degrees"] == degrees


@pytest.mark.parametrize(
    ("willpower", "roll", "success"), [(0, 1, True), (0, 2, False), (120, 99, True), (120, 100, False)]
)
def test_one_always_passes_and_a_hundred_always_fails(willpower, roll, success):
    assert kael(wp=willpower).act("Kael", "test", roll, stat="wp").result["success"] == success


@pytest.mark.parametrize(("difficulty", "amount"), list(zip(DIFFICULTIES, range(60, -61, -10), strict=True)))
def test_difficulty_runs_from_plus_to_minus_sixty_in_tens(difficulty, amount):
    willpower = 35 if amount > 0 else 75

    assert target_of(kael(wp=willpower), "wp", difficulty=difficulty) == willpower + amount


def test_difficulty_and_a_typed_modifier_stop_at_sixty_together():
    assert target_of(kael(), "wp", difficulty="simple", modifier=30) == 90


@pytest.mark.parametrize(("training", "target"), [(None, 20), (0, 40), (10, 50), (30, 70)])
def test_a_skill_is_tested_with_its_training(training, target):
    assert target_of(kael(fel=40, charm=training), "charm") == target


def test_a_skill_can_be_tested_on_another_characteristic_but_a_characteristic_cannot():
    fight = kael(s=25, wp=50, intimidate=10)

    assert target_of(fight, "intimidate", characteristic="wp") == 60
    assert target_of(fight, "s", characteristic="wp") == 25


def test_a_heavy_load_hinders_movement_skills_only():
    fight = kael(cargo(37), athletics=0, awareness=0)

    assert (target_of(fight, "athletics"), target_of(fight, "awareness")) == (20, 30)


def test_only_characteristics_and_skills_can_be_tested():
    with pytest.raises(Invalid):
        kael().act("Kael", "test", 1, stat="money")


def test_a_test_can_be_called_for_on_anyones_turn_and_of_the_stunned():
    fight = kael().start_as_listed()
    stun(fight, "Vex", 2)

    assert fight.act("Vex", "test", 30, stat="t").result["success"]


def sneak(fight, own, theirs):
    fight.act("Kael", "opposed_test", own, stat="stealth", target="Vex", their_stat="awareness")
    return fight.answer("oppose_test", theirs)


@pytest.mark.parametrize(
    ("perception", "own", "theirs", "outcome"),
    [
        (45, 39, 40, "lost"),
        (45, 40, 39, "won"),
        (45, 46, 45, "won"),
        (45, 45, 46, "lost"),
        (45, 46, 99, "stalemate"),
        (45, 41, 45, "stalemate"),
        (55, 41, 55, "won"),
        (35, 45, 31, "lost"),
    ],
)
def test_more_degrees_win_an_opposed_test_and_then_the_higher_bonus(perception, own, theirs, outcome):
    fight = kael(ag=45, stealth=0, vex={"per": perception, "awareness": 0})

    assert sneak(fight, own, theirs).result["outcome"] == outcome


def test_the_rival_is_prompted_and_tests_the_same_stat_unless_another_is_named():
    fight = kael(vex={"s": 60})
    fight.act("Kael", "opposed_test", 99, stat="s", target="Vex")

    assert asked(fight, "oppose_test") == ["Vex"]
    assert fight.answer("oppose_test", 60).result["outcome"] == "won"


def test_a_player_learns_who_won_but_not_the_rivals_numbers():
    play = sneak(kael(vex={"per": 47, "awareness": 0}), 1, 88)

    assert heard(play.summaries + play.lines, "party") == ["Vex loses the opposed test against Kael."]


def test_no_roll_is_needed_against_a_challenger_who_has_gone():
    fight = kael()
    fight.act("Kael", "opposed_test", 1, stat="s", target="Vex")
    fight.scene = replace(fight.scene, sheets={"Vex": fight["Vex"]})

    assert fight.answer("oppose_test").summaries[0].text == "Vex has nobody left to oppose."
