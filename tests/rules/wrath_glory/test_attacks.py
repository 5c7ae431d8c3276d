from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from rules.effects import AddCondition
from rules.errors import NotAllowed
from rules.gear import Hindrance, Kind, State
from tests.rules.builders import WRATH_GLORY, hero, item
from tests.rules.fights import OVERRIDING_GM, heard, player_of
from tests.rules.previews import buttons, preview
from tests.rules.wrath_glory.skirmish import (
    HIT,
    MISS,
    aimed,
    attack,
    gun,
    knife,
    pools,
    skirmish,
    standoff,
    suffering,
    thug,
    weapon,
)


@pytest.mark.parametrize(("dice", "hit"), [((4, 3), False), ((4, 5), True), ((2, 6), True)])
def test_an_attack_hits_when_its_icons_reach_the_defence(dice, hit):
    fight = skirmish(hero(gun()))

    assert attack(fight, *dice, weapon="gun").result["hit"] == hit
    assert bool(fight["Thug"].taken("wounds")) == hit
    assert fight.item("gun").used


@pytest.mark.parametrize(
    ("inputs", "dice", "dn"),
    [
        ({}, 5, 2),
        ({"cover": "half"}, 5, 3),
        ({"cover": "full"}, 5, 4),
        ({"range": "long"}, 5, 4),
        ({"range": "short"}, 6, 2),
        ({"aim": True}, 6, 2),
        ({"full_auto": True}, 8, 2),
        ({"further_targets": ["Lout"]}, 5, 4),
        ({"further_targets": ["Lout", "Oaf"]}, 5, 6),
        ({"modifier": -1, "dn_modifier": 3}, 4, 5),
        ({"weapon": "knife"}, 3, 2),
        ({"weapon": "knife", "manner": "charge"}, 4, 2),
        ({"weapon": "knife", "manner": "all_out"}, 5, 2),
        ({"weapon": "unarmed"}, 3, 2),
    ],
)
def test_each_circumstance_changes_the_pool_or_the_dn(inputs, dice, dn):
    vex = hero(gun(salvo=3), knife(), ballistic_skill=3, weapon_skill=1)
    fight = skirmish(vex, thug(), thug(name="Lout"), thug(name="Oaf"))

    assert aimed(fight, **inputs) == (dice, dn)


@pytest.mark.parametrize(
    ("conditions", "inputs", "dn"),
    [
        (["prone"], {"weapon": "knife"}, 2),
        (["prone"], {"within_5m": True}, 2),
        (["prone"], {"range": "short"}, 5),
        (["restrained"], {}, 2),
        (["restrained", "prone"], {"weapon": "knife"}, 1),
    ],
)
def test_being_prone_or_restrained_changes_a_defence_of_4(conditions, inputs, dn):
    fight = skirmish(hero(gun(), knife()), thug(defence=4))
    for condition in suffering(*conditions):
        fight.do(AddCondition("Thug", condition))

    assert aimed(fight, **inputs)[1] == dn


@pytest.mark.parametrize(
    ("details", "dn"), [({"conditions": suffering("blinded")}, 6), ({"health": {"wounds": 2}}, 3)]
)
def test_a_blinded_or_wounded_attacker_has_a_higher_dn(details, dn):
    assert aimed(skirmish(hero(gun(), **details)))[1] == dn


def test_an_all_out_attack_costs_2_defence_until_the_next_turn():
    fight = skirmish(hero(knife(), defence=5))

    attack(fight, 2, 2, 2, 2, manner="all_out")
    fight.next_turn()
    assert WRATH_GLORY.derived(fight["Vex"])["defence"] == 3
    fight.next_turn()
    assert WRATH_GLORY.derived(fight["Vex"])["defence"] == 5


def test_one_roll_is_compared_with_each_target():
    fight = skirmish(hero(gun(), ballistic_skill=2), thug(), thug(name="Lout", defence=3))

    attack(fight, 4, 4, 4, 4, further_targets=["Lout"])

    assert [fight[name].taken("wounds") for name in ("Thug", "Lout")] == [2, 0]


@pytest.mark.parametrize(("defence", "critical"), [(2, True), (3, False)])
def test_a_wrath_6_gives_glory_and_makes_a_hit_critical(defence, critical):
    fight = skirmish(hero(gun()), thug(defence=defence))

    assert attack(fight, 6, 2).result["critical"] == critical
    assert pools(fight)["glory"] == 1


@pytest.mark.parametrize(("members", "lost", "dice"), [(10, 0, 7), (10, 4, 5), (5, 0, 5)])
def test_a_mob_attacks_with_half_its_number_in_bonus_dice_and_no_penalty_for_its_dead(members, lost, dice):
    fight = standoff(hero(gun(), mob=members, health={"wounds": lost}))

    assert aimed(fight) == (dice, 2)


def test_shots_are_not_counted():
    fight = standoff(hero(gun(salvo=2)))

    for _ in range(20):
        attack(fight, *MISS)

    assert (fight.item("gun").usable, fight["Vex"].taken("ammo")) == (True, 0)


def test_full_auto_empties_the_weapon():
    fight = standoff(hero(gun(salvo=2)))
    attack(fight, 2, 2, 2, 2, full_auto=True)

    with pytest.raises(NotAllowed, match="gun is out of ammo"):
        attack(fight, *MISS, weapon="gun")


def test_the_only_grenade_cannot_be_thrown_twice():
    fight = standoff(hero(weapon("frag", "ranged", "grenade", damage=9)))
    attack(fight, *MISS, weapon="frag")

    with pytest.raises(NotAllowed, match="frag is used up"):
        attack(fight, *MISS, weapon="frag")


@pytest.mark.parametrize(
    ("broken", "reason"),
    [
        (replace(gun(), state=State.FAULTY), "gun is faulty"),
        (replace(gun(), power_left=0), "gun is out of power"),
        (replace(gun(charges=3), charges_left=0), "gun has none left"),
        (gun(hindrances=[Hindrance.JAMMED]), "gun is jammed"),
        (gun(hindrances=[Hindrance.DROPPED]), "gun is dropped"),
    ],
)
def test_an_unusable_weapon_is_refused_unless_the_gm_overrides(broken, reason):
    fight = skirmish(hero(broken))

    with pytest.raises(NotAllowed, match=reason):
        attack(fight, *HIT, weapon="gun")
    assert attack(fight, *HIT, weapon="gun", runner=OVERRIDING_GM).result["hit"]


def test_nobody_attacks_out_of_turn_or_while_stunned():
    fight = skirmish(hero(gun(), conditions=suffering("stunned")))

    with pytest.raises(NotAllowed, match="It is not Thug’s turn"):
        attack(fight, by="Thug", target="Vex")
    with pytest.raises(NotAllowed, match="Vex is stunned"):
        attack(fight)


@pytest.mark.parametrize("traits", [[], ["melee"], ["ranged", "uses_ammo"]])
def test_a_weapon_with_no_profile_takes_only_the_pool(traits):
    fight = standoff(hero(item("thing", Kind.WEAPON, traits=traits)))

    assert attack(fight, *HIT, weapon="thing").result["hit"]


def test_the_last_target_is_filled_in():
    fight = skirmish(hero(gun()), thug(), thug(name="Lout"))
    attack(fight, *MISS, target="Lout")
    for _ in range(3):
        fight.next_turn()

    assert preview(fight, "Vex", "attack")[0]["target"] == "Lout"


def test_only_working_weapons_get_a_button():
    offered = buttons(skirmish(hero(gun(hindrances=[Hindrance.JAMMED]), knife())), "Vex")

    assert [label for label in offered if label.startswith("Attack")] == ["Attack with knife"]


def test_the_odds_agree_with_every_possible_roll():
    def fresh():
        return standoff(hero(weapon("flare", "ranged"), ballistic_skill=1), thug(defence=4))

    results = [attack(fresh(), *dice, bonus_icons=1).result for dice in product(range(1, 7), repeat=3)]
    chances = preview(fresh(), "Vex", "attack", target="Thug", bonus_icons=1)[0].chances

    for label, key in {"To hit": "hit", "Critical hit": "critical", "Complication": "complicated"}.items():
        assert chances[label] == Fraction(sum(result[key] for result in results), 216)


def test_a_player_learns_none_of_a_rivals_numbers():
    fight = skirmish(hero(gun(damage=40), ballistic_skill=5), thug(defence=7, resilience=23, wounds=30))
    player = player_of("party")

    before = preview(fight, "Vex", "attack", runner=player)[0]
    play = attack(fight, *[4] * 7, runner=player)

    assert before.working == "Ballistic Skill 7"
    assert set(before.chances) == {
        "Complication",
        "Jam or malfunction",
        *(f"{n}+ Icons" for n in range(4, 8)),
    }
    assert heard(play.lines + play.summaries, "party") == [
        "Ballistic Skill 7; rolled 7 Icons, Wrath die 4",
        "Against Thug: their Defence",
        "Damage: gun 40 = 40",
        "Vex hits Thug with gun. 40 damage. Thug is wounded.",
    ]


def test_the_target_of_a_hidden_attacker_learns_only_their_own_wounds():
    fight = standoff(hero(determination=0, initiative=3), thug(gun(), hidden=True))

    play = attack(fight, *HIT, by="Thug", target="Vex")

    assert heard(play.lines + play.summaries, "party") == [
        "Vex takes 2 Wounds.",
        "Someone unseen hits Vex. Vex is wounded.",
    ]
