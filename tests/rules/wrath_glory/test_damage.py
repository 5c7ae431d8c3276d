from dataclasses import replace

import pytest

from rules.effects import Damage, Lasts, Remember
from rules.errors import Invalid
from rules.gear import State
from rules.system import Health
from tests.rules.builders import WRATH_GLORY, hero, worn
from tests.rules.fights import heard
from tests.rules.wrath_glory.skirmish import HIT, asked, attack, gun, knife, pools, skirmish, suffering, thug


@pytest.mark.parametrize(
    ("weapon", "extra", "target", "health"),
    [
        (gun(damage=2), (), {}, {}),
        (gun(damage=3), (), {}, {"shock": 1}),
        (gun(damage=4), (), {}, {"wounds": 1}),
        (gun(damage=3, extra_dice=3), (6, 4, 3), {}, {"wounds": 3}),
        (knife(damage=2), (), {}, {"wounds": 3}),
        (gun(damage=7, ap=-2), (), {"resilience": 8}, {"wounds": 1}),
        (gun(damage=7, ap=2), (), {"resilience": 8}, {"wounds": 1}),
        (gun(damage=3, ap=-9), (), {}, {"wounds": 2}),
    ],
)
def test_damage_beyond_resilience_is_wounds_and_a_tie_is_1_shock(weapon, extra, target, health):
    fight = skirmish(hero(weapon, strength=4), thug(**target))

    attack(fight, *HIT, *extra)

    assert fight["Thug"].health == health


@pytest.mark.parametrize(("state", "wounds"), [(State.WORKING, 1), (State.FAULTY, 4)])
def test_broken_armour_protects_nothing(state, wounds):
    fight = skirmish(hero(gun(damage=7)), thug(replace(worn("flak", 3), state=state)))

    attack(fight, *HIT)

    assert fight["Thug"].taken("wounds") == wounds


@pytest.mark.parametrize(("damage", "conditions"), [(7, []), (8, ["dying", "prone"])])
def test_past_maximum_wounds_is_dying_and_prone(damage, conditions):
    fight = skirmish(hero(gun(damage=damage)))

    attack(fight, *HIT)

    assert fight.conditions("Thug") == conditions


@pytest.mark.parametrize(
    ("dice", "health"),
    [((1, 2, 3), {"wounds": 2}), ((4, 1, 1), {"wounds": 1, "shock": 1}), ((6, 6, 6), {"shock": 2})],
)
def test_determination_turns_a_wound_into_shock_for_each_icon(dice, health):
    fight = skirmish(hero(gun()), thug(determination=3))
    attack(fight, *HIT)

    assert (fight.prompts[0].character, fight.prompts[0].optional) == ("Thug", True)
    fight.answer("determination", *dice)
    assert fight["Thug"].health == health


def test_determination_can_keep_someone_on_their_feet_but_exhaust_them():
    fight = skirmish(hero(gun(damage=8)), thug(determination=2))
    attack(fight, *HIT)

    fight.answer("determination", 6, 6)

    assert (fight["Thug"].health, fight.conditions("Thug")) == ({"wounds": 1, "shock": 4}, ["exhausted"])


@pytest.mark.parametrize(
    ("damage", "details"), [(3, {}), (5, {"mob": 5}), (5, {"conditions": suffering("exhausted")})]
)
def test_determination_is_not_asked_for_when_it_could_do_nothing(damage, details):
    fight = skirmish(hero(gun(damage=damage)), thug(determination=3, **details))

    attack(fight, *HIT)

    assert asked(fight) == []


def test_determination_does_not_undo_wounds_that_were_healed_meanwhile():
    fight = skirmish(hero(gun()), thug(determination=3))
    attack(fight, *HIT)
    fight.do(Damage("Thug", "wounds", -2))

    fight.answer("determination")

    assert fight["Thug"].health == {}


def two_spare_sixes(**details):
    fight = skirmish(hero(gun(damage=3), ballistic_skill=2), thug(**details))
    attack(fight, 4, 4, 6, 6)
    return fight


@pytest.mark.parametrize(("sixes", "extra", "glory"), [(None, (4, 4), 0), ("1_and_glory", (4,), 1)])
def test_each_spare_six_buys_a_damage_die_or_one_buys_glory(sixes, extra, glory):
    fight = two_spare_sixes()

    fight.answer("shift", *extra, spend=sixes)

    assert (fight["Thug"].taken("wounds"), pools(fight)["glory"]) == (len(extra), glory)


def test_a_six_that_the_hit_needs_cannot_be_shifted():
    fight = two_spare_sixes(defence=3)

    with pytest.raises(Invalid, match="not one of the choices"):
        fight.answer("shift", 4, 4, spend="2")


def test_with_glory_full_spare_sixes_go_to_damage_unasked():
    fight = skirmish(hero(gun(damage=3), ballistic_skill=1))
    fight.do(Remember(None, "glory", 6, Lasts.GAME))

    attack(fight, 4, 4, 6, 6)

    assert (asked(fight), fight["Thug"].taken("wounds")) == ([], 2)


@pytest.mark.parametrize(
    ("damage", "icons", "dead"), [(4, 2, 1), (4, 4, 3), (20, 2, 1), (3, 4, 0), (4, 9, 5)]
)
def test_each_icon_above_a_mobs_defence_hits_another_and_any_wound_kills(damage, icons, dead):
    fight = skirmish(hero(gun(damage=damage), agility=icons), thug(mob=5))

    attack(fight, *[4] * icons)

    assert fight["Thug"].taken("wounds") == dead
    assert fight.conditions("Thug") == ["wiped out"] * (dead == 5)
    assert (WRATH_GLORY.rough_health(fight["Thug"]) == Health.DOWN) == (dead == 5)


@pytest.mark.parametrize(("sixes", "extra", "dead"), [(None, (), 5), ("1", (1,), 3), ("2", (1, 1), 1)])
def test_a_six_shifted_against_a_mob_hits_two_fewer(sixes, extra, dead):
    fight = skirmish(hero(gun(), ballistic_skill=2), thug(mob=9))
    attack(fight, 4, 4, 6, 6)

    fight.answer("shift", *extra, spend=sixes)

    assert fight["Thug"].taken("wounds") == dead


def test_the_gm_ticks_who_is_in_a_blast_and_the_hidden_stay_hidden():
    others = thug(name="Crowd", mob=9), thug(name="Lurker", hidden=True), thug(name="Far")
    fight = skirmish(hero(gun("blast")), thug(), *others)
    attack(fight, 4, 6)

    assert fight.prompts[0].for_gm
    play = fight.answer("blast", caught=["Crowd", "Lurker"], members=3)

    assert [fight[name].taken("wounds") for name in ("Thug", "Crowd", "Lurker", "Far")] == [2, 3, 2, 0]
    assert heard(play.summaries, "party") == ["Vex’s blast spreads. 3 of Crowd fall."]
    assert not [line for line in heard(play.lines, "party") if "unseen" in line.lower() or "Lurker" in line]
