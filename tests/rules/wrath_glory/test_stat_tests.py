from dataclasses import replace

import pytest

from rules.combat.play import Runner
from rules.effects import Lasts, Remember
from rules.gear import Kind
from rules.modifiers import Modifier
from tests.rules.builders import WRATH_GLORY, hero, item
from tests.rules.fights import heard
from tests.rules.previews import preview
from tests.rules.wrath_glory.skirmish import pools, standoff, suffering, thug


@pytest.mark.parametrize(
    ("dice", "dn", "success", "icons"),
    [((4, 5, 3), None, False, 2), ((4, 6, 3), None, True, 3), ((4, 5, 3), 2, True, 2)],
)
def test_a_test_passes_on_its_dn_which_is_3_unless_given(dice, dn, success, icons):
    fight = standoff(hero(tech=1))

    result = fight.act("Vex", "test", *dice, stat="tech", dn=dn).result

    assert (result["success"], result["icons"], fight.prompts) == (success, icons, [])


def test_the_modifier_is_bonus_dice():
    assert preview(standoff(hero(tech=1)), "Vex", "test", stat="tech", modifier=2)[1].dice == "5d6"


def test_a_tool_that_is_ticked_adds_its_dice_and_is_marked_used():
    fight = standoff(hero(item("rope", Kind.TOOL, modifiers=(Modifier("athletics", 2, "to climb"),))))

    fight.act("Vex", "test", 4, 4, 4, 4, stat="athletics", using=["rope, to climb"])

    assert fight.item("rope").used


@pytest.mark.parametrize(("who", "after"), [("Vex", (1, 2)), ("Thug", (0, 3))])
def test_a_wrath_6_gives_glory_or_the_gm_ruin_even_on_a_failure(who, after):
    fight = standoff(hero())

    fight.act(who, "test", 6, 1, stat="tech")

    assert tuple(pools(fight).values()) == after


@pytest.mark.parametrize("dn", [2, 3])
def test_a_wrath_1_is_a_complication_pass_or_fail(dn):
    play = standoff(hero()).act("Vex", "test", 1, 6, stat="tech", dn=dn)

    assert (play.result["success"], play.result["complicated"]) == (dn == 2, True)


@pytest.mark.parametrize(("dn", "glory"), [(1, 1), (3, 1), (4, 0)])
def test_only_one_spare_six_is_shifted_to_glory(dn, glory):
    fight = standoff(hero(tech=1))

    fight.act("Vex", "test", 4, 6, 6, stat="tech", dn=dn)

    assert pools(fight)["glory"] == glory


@pytest.mark.parametrize(("players", "glory", "ruin"), [(1, 6, 2), (4, 6, 8), (5, 7, 10)])
def test_the_pools_start_and_stop_by_the_number_of_players(players, glory, ruin):
    found = WRATH_GLORY.fighting.pools(standoff(hero(), players=players).scene)

    assert [(pool.value, pool.limit) for pool in found] == [(0, glory), (players, ruin)]


def test_a_full_pool_takes_no_more():
    fight = standoff(hero())
    fight.do(Remember(None, "glory", 6, Lasts.GAME))

    fight.act("Vex", "test", 6, 6, stat="tech", dn=1)

    assert fight.scene.recall(None, "glory") == 6


@pytest.mark.parametrize(("hidden", "secret"), [(True, False), (False, True)])
def test_a_roll_that_players_cannot_see_leaves_no_trace_for_them(hidden, secret):
    fight = standoff(hero(), thug(hidden=hidden))

    play = fight.act("Thug", "test", 6, 6, stat="tech", dn=1, runner=replace(Runner(), secret=secret))

    assert pools(fight)["ruin"] == 2
    assert heard(play.lines + play.summaries, "party") == []


@pytest.mark.parametrize(
    ("inputs", "dn"),
    [
        ({"stat": "awareness"}, "DN 3 + 4 blinded = 7"),
        ({"stat": "awareness", "without": ["blinded"]}, "DN 3"),
        ({"stat": "tech"}, "DN 3"),
        ({"stat": "tech", "using": ["blinded"]}, "DN 3 + 4 blinded = 7"),
    ],
)
def test_blindness_adds_4_dn_where_sight_matters(inputs, dn):
    play, need = preview(standoff(hero(conditions=suffering("blinded"))), "Vex", "test", **inputs)

    assert play.working.endswith(f"against {dn}")
    assert need.count == 2
