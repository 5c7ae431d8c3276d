"""Critical hits, Mortal Wounds, lasting conditions, and what Determination takes back."""

import pytest

from rules.effects import AddCondition, Damage
from rules.errors import NotAllowed
from tests.rules.builders import WRATH_GLORY, hero
from tests.rules.fights import heard
from tests.rules.previews import press, preview
from tests.rules.wrath_glory.skirmish import (
    HIT,
    aimed,
    asked,
    attack,
    brute,
    gun,
    knife,
    skirmish,
    standoff,
    suffering,
    thug,
)


@pytest.mark.parametrize(("damage", "wounds"), [(1, 1), (3, 1), (4, 1), (6, 3)])
def test_a_critical_hit_does_at_least_1_wound(damage, wounds):
    fight = standoff(hero(gun(damage=damage)))

    attack(fight, 6, 2)

    assert fight["Thug"].health == {"wounds": wounds}


def test_a_critical_hit_then_rolls_d66_for_the_gm_to_read():
    fight = standoff(hero(gun()))
    attack(fight, 6, 2)

    play = fight.answer("critical_hit", 3, 5)

    assert play.result == {"total": 35}
    assert "is a 35: the GM reads the result" in heard(play.summaries, "enemies")[0]


def test_a_feeble_critical_hit_kills_one_of_a_mob():
    fight = standoff(hero(gun(damage=1), agility=3), thug(mob=9))

    attack(fight, 6, 4, 2)

    assert fight["Thug"].taken("wounds") == 1


@pytest.mark.parametrize("mob", [0, 9])
def test_mortal_wounds_skip_resilience_and_determination(mob):
    fight = standoff(hero(resilience=30, determination=9, mob=mob))

    fight.act("Vex", "mortal_wounds", wounds=2)

    assert (fight["Vex"].health, asked(fight)) == ({"wounds": 2}, [])


@pytest.mark.parametrize(("weapon", "wounds"), [(gun(damage=3), 1), (gun("agonising"), 4)])
def test_shock_dealt_to_the_exhausted_is_mortal_wounds(weapon, wounds):
    fight = standoff(hero(weapon), brute(shock=3))
    fight.do(Damage("Thug", "shock", 4))

    attack(fight, *HIT)

    assert fight["Thug"].health == {"shock": 4, "wounds": wounds}


@pytest.mark.parametrize(
    ("dice", "health", "conditions"),
    [
        ((2, 2), {"wounds": 2, "shock": 2}, {"exhausted", "on fire"}),
        ((4, 2), {"wounds": 1, "shock": 2}, {"exhausted", "on fire"}),
        ((6, 2), {"shock": 2}, {"exhausted"}),
    ],
)
def test_determination_takes_back_what_came_with_the_wounds_that_it_turns(dice, health, conditions):
    fight = standoff(hero(gun("agonising", "inflict_on_fire")), brute(determination=2, shock=1))
    attack(fight, *HIT)

    fight.answer("determination", *dice)

    assert (fight["Thug"].health, set(fight.conditions("Thug"))) == (health, conditions)


def test_determination_does_not_put_out_an_earlier_fire():
    fight = standoff(hero(gun("flamer")), brute(determination=2, conditions=suffering("on fire")))
    attack(fight, *HIT)

    fight.answer("determination", 6, 6)

    assert fight.conditions("Thug") == ["on fire"]


@pytest.mark.parametrize(("icons", "wounds"), [(4, 2), (5, 1)])
def test_bleeding_costs_a_mortal_wound_a_turn_until_toughness_at_dn_4_and_1_for_the_wound(icons, wounds):
    fight = skirmish(hero(toughness=5, conditions=suffering("bleeding")))
    fight.next_round()

    press(fight, "Vex", "Stop the bleeding · Simple Action, Toughness DN 4", *[4] * icons, *[2] * (5 - icons))
    fight.next_round()

    assert fight["Vex"].taken("wounds") == wounds


@pytest.mark.parametrize(("icons", "prompts"), [(3, ["burn"]), (4, [])])
def test_fire_burns_as_each_turn_starts_until_they_drop_and_pass_athletics(icons, prompts):
    fight = skirmish(hero(strength=4, conditions=suffering("on fire")))
    fight.answer("burn", 3)

    press(fight, "Vex", "Drop and roll · Combat Action, Athletics DN 3", *[4] * icons, *[2] * (4 - icons))
    fight.next_round()

    assert (fight["Vex"].taken("wounds"), asked(fight)) == (3, prompts)
    assert "prone" in fight.conditions("Vex")


def test_a_turn_that_is_handed_over_burns_only_once():
    fight = skirmish(hero(conditions=suffering("on fire")), hero(name="Ally"))

    fight.act("Vex", "hand_over", who="Ally")
    fight.next_turn()
    fight.next_turn()

    assert (fight.scene.active, asked(fight)) == ("Vex", ["burn"])


@pytest.mark.parametrize(
    ("conditions", "shooting", "anything_else"),
    [
        (["hindered"], 1, 1),
        (["hindered (3)", "hindered 2"], 3, 3),
        (["poisoned"], 2, 2),
        (["pinned"], 2, 0),
        (["pinned", "poisoned", "hindered"], 5, 3),
    ],
)
def test_conditions_add_to_the_dn(conditions, shooting, anything_else):
    fight = standoff(hero(gun(), knife(), conditions=suffering(*conditions)))

    assert (aimed(fight)[1], aimed(fight, weapon="knife")[1]) == (2 + shooting, 2 + anything_else)
    assert preview(fight, "Vex", "test", stat="tech", dn=5)[0].working.endswith(str(5 + anything_else))


@pytest.mark.parametrize(
    ("name", "defence"), [("vulnerable", 3), ("vulnerable (2)", 2), ("vulnerable (9)", 1)]
)
def test_vulnerable_lowers_a_defence_of_4(name, defence):
    assert WRATH_GLORY.derived(hero(defence=4, conditions=suffering(name)))["defence"] == defence


def test_the_staggered_have_half_their_speed():
    fight = standoff(hero(speed=7, conditions=suffering("staggered")))

    assert fight.act("Vex", "run").result == {"metres": 8}


def test_the_frenzied_are_stronger_and_go_all_out():
    fight = skirmish(hero(knife(), gun()), brute())
    fight.do(AddCondition("Vex", *suffering("frenzied")))
    for inputs in ({"manner": "standard"}, {"weapon": "gun"}):
        with pytest.raises(NotAllowed, match="must charge or go all out"):
            attack(fight, **inputs)

    attack(fight, 4, 4, 2, 2)

    assert (fight["Thug"].taken("wounds"), fight.conditions("Vex")) == (2, ["frenzied", "all-out"])
