"""Plain modifiers, figures by hand and tick boxes, by every way from a hit to its damage."""

from dataclasses import replace

import pytest

from rules.effects import Load
from rules.gear import Fitting
from rules.modifiers import Modifier
from tests.rules.builders import WRATH_GLORY, hero, talent, talents, with_house
from tests.rules.fights import Fight, player_of
from tests.rules.odds import Moment
from tests.rules.previews import preview
from tests.rules.wrath_glory.skirmish import HIT, aimed, asked, attack, boxes, brute, gun, knife, standoff


def modified(weapon, *modifiers):
    return replace(weapon, modifiers=tuple(Modifier(*each) for each in modifiers))


@pytest.mark.parametrize(
    ("modifier", "dice", "wounds"),
    [
        (("hit", 1), (4, 2, 4), 1),
        (("damage", 2), HIT, 3),
        (("ed", 1), (*HIT, 6), 3),
        (("ap", 1), HIT, 2),
        (("ap", -1), HIT, 0),
    ],
)
@pytest.mark.parametrize("on_the_gun", [True, False])
def test_a_plain_modifier_on_a_gun_of_5_and_ap_2_against_resilience_6(modifier, dice, wounds, on_the_gun):
    plain = gun(ap=-2)
    vex = hero(modified(plain, modifier)) if on_the_gun else hero(plain, talents=(talent(*modifier),))
    fight = standoff(vex, brute(resilience=6))

    attack(fight, *dice)

    assert fight["Thug"].taken("wounds") == wounds


def test_a_guns_modifier_does_nothing_for_a_knife():
    assert aimed(standoff(hero(modified(gun(), ("hit", 3)), knife())), weapon="knife") == (2, 2)


def test_initiative_is_still_the_attribute():
    assert WRATH_GLORY.derived(hero(talents=(talent("initiative", 2),)))["defence"] == 3


def test_the_profile_is_described_as_it_stands():
    rifle = modified(
        gun("force", extra_dice=1, ap=-2), ("damage", 2), ("ed", 1), ("ap", 1), ("ed", 5, "at dusk")
    )

    assert WRATH_GLORY.describe(rifle) == "7 +2 ED · AP −3"


CHOICES = {
    "switches": ["supercharge"],
    "without": ["Brutal"],
    "using": ["damage from gun, at dusk"],
    "extra_damage": 1,
    "extra_dice": -2,
    "extra_penetration": 3,
}


def plasma(**details):
    """With those choices, a 5 on its one die makes 5 + 2 + 1 + 1 against Resilience 8 − 3: 4 Wounds."""
    vex = hero(modified(gun("supercharge", "brutal"), ("damage", 2, "at dusk")), toughness=9, **details)
    return standoff(vex, brute(resilience=8), brute(name="Lout", resilience=8))


def test_the_choices_count_when_damage_is_rolled_at_once():
    fight = plasma()

    attack(fight, *HIT, 5, **CHOICES)

    assert fight["Thug"].taken("wounds") == 4


def test_they_are_carried_through_a_reroll_a_complication_and_a_shift():
    fight = plasma(agility=4)
    attack(fight, 2, 2, 2, 2, **CHOICES)
    fight.act("Vex", "reroll", 1, 4, 4, 6)
    fight.answer("complication", row="weapon_jam")

    fight.answer("shift", 5, spend="0_and_glory")

    assert (fight["Thug"].taken("wounds"), asked(fight)) == (4, ["roll_for_effect"])


def test_they_are_carried_to_an_inconvenient_target_but_a_called_shot_is_not():
    fight = plasma()
    attack(fight, 1, 2, called_shot=2, **CHOICES)
    fight.answer("complication", row="inconvenient_target")
    fight.answer("stray_hit", target="Lout")

    fight.answer("stray_damage", 5)

    assert fight["Lout"].taken("wounds") == 4


def test_the_shift_prompt_starts_from_them_and_can_change_each():
    fight = plasma(agility=3)
    attack(fight, 4, 4, 6, **CHOICES)
    form, _ = Moment(fight, "Vex", "shift").run()
    assert boxes(form) == {"damage from gun, at dusk": True, "ED from Supercharge": True, "Brutal": False}
    assert (form.considerations["Brutal"].offered, form["extra_damage"]) == (True, 1)

    fight.answer("shift", 5, 3, using=["Brutal"], without=["damage from gun, at dusk"], extra_damage=0)

    assert fight["Thug"].taken("wounds") == 3


def test_a_prompt_from_before_declarations_were_carried_is_still_answered():
    fight = standoff(hero(gun("brutal"), agility=3), brute())
    attack(fight, 4, 4, 6)
    for key in ("declared", "scattered"):
        del fight.prompts[0].carried["strike"][key]

    fight.answer("shift", 5)

    assert fight["Thug"].taken("wounds") == 4


def test_before_the_hit_a_player_sees_no_box_that_tells_of_the_target():
    def shown(runner, *kinds):
        fight = standoff(hero(gun("blessed_2", "brutal")), brute(talents=talents(*kinds)))
        return boxes(preview(fight, "Vex", "attack", target="Thug", **runner)[0])

    assert shown({"runner": player_of("party")}, "Psyker") == {"Brutal": True}
    assert shown({}, "Psyker") == {"Brutal": True, "ED from Blessed (2)": True}


def test_each_target_reads_as_many_dice_as_they_are_due():
    fight = standoff(
        hero(gun("arc_1", extra_dice=1)), brute(), brute(name="Truck", talents=talents("Vehicle"))
    )

    attack(fight, *HIT, 4, 6, further_targets=["Truck"], bonus_icons=2)

    assert (fight["Thug"].taken("wounds"), fight["Truck"].taken("wounds")) == (3, 5)


HOUSE = with_house(
    WRATH_GLORY,
    {"name": "Cruel", "lines": [{"target": "damage", "amount": 1, "when": ["foe_has vulnerable"]}]},
    {"name": "Steady", "sort": "talent", "immune": ["hindered"]},
    {"name": "Dazzling", "riders": [{"on": "hit", "condition": "blinded", "turns": 1}]},
    {
        "name": "Venom",
        "riders": [
            {
                "on": "wound",
                "test": "toughness",
                "difficulty": 3,
                "harm": "mortal_wounds",
                "amount": {"quantity": "margin"},
            }
        ],
    },
    {
        "name": "Keen",
        "lines": [{"target": "damage", "amount": {"quantity": "agility"}, "when": ["critical"]}],
    },
    {
        "name": "Hide",
        "sort": "talent",
        "lines": [{"target": "resilience_against", "amount": 2, "when": ["ranged"]}],
    },
)


def test_house_riders_follow_a_hit_or_a_wound():
    fight = Fight(HOUSE, hero(gun("dazzling", "venom")), brute(), brute(name="Plated", resilience=9))
    attack(fight, *HIT, target="Plated")
    assert (fight.conditions("Plated"), asked(fight)) == (["blinded"], [])

    attack(fight, *HIT)
    # DN 3, and 1 for the Wounds. One Icon is three short.
    fight.answer("roll_for_effect", 4, 2)

    assert fight["Thug"].taken("wounds") == 5


def test_house_lines_count_for_the_attacker_and_the_defender():
    fight = Fight(HOUSE, hero(gun("keen")), brute(talents=talents("Hide")))

    attack(fight, 6, 2)

    assert fight["Thug"].taken("wounds") == 2


def test_house_qualities_know_a_condition_whatever_its_rating():
    weapon = gun("cruel", "inflict_vulnerable_2", "inflict_hindered_2")
    fight = Fight(HOUSE, hero(weapon), brute(talents=talents("Steady")))

    for _ in range(2):
        attack(fight, *HIT)

    assert (fight["Thug"].taken("wounds"), fight.conditions("Thug")) == (5, ["vulnerable (2)"])


HEAVY_ROUNDS = Fitting("heavy rounds", frozenset({"brutal"}), (Modifier("damage", 4),))


@pytest.mark.parametrize(("fired", "reloaded", "wounds"), [(HEAVY_ROUNDS, None, 7), (None, HEAVY_ROUNDS, 2)])
def test_a_hit_lands_with_the_rounds_that_were_fired_whatever_has_been_loaded_since(fired, reloaded, wounds):
    fight = standoff(hero(replace(gun(), loaded=fired), agility=3), brute())
    attack(fight, 4, 4, 6)
    fight.do(Load("gun", reloaded))

    fight.answer("shift", 3)

    assert fight["Thug"].taken("wounds") == wounds
