"""A gun does 5 damage, a chainsword 5 and Strength 2, and the target has Defence 2 and Resilience 3."""

from dataclasses import replace

import pytest

from rules.errors import NotAllowed
from tests.rules.builders import hero, talents
from tests.rules.fights import heard, player_of, said
from tests.rules.previews import preview
from tests.rules.wrath_glory.skirmish import (
    HIT,
    MISS,
    aimed,
    asked,
    attack,
    brute,
    chainsword,
    gun,
    skirmish,
    standoff,
    thug,
)

SHORT = {"range": "short"}
# At short range there is a third die.
NEAR_HIT = (4, 4, 2)


def wounds(attacker, *dice, target=(), **inputs):
    fight = standoff(attacker, brute(talents=talents(*target)))
    attack(fight, *dice, **inputs)
    return fight["Thug"].taken("wounds")


def test_agonising_brings_1_shock_with_each_wound():
    fight = standoff(hero(gun("agonising", damage=6)), brute())

    attack(fight, *HIT)

    assert fight["Thug"].health == {"wounds": 3, "shock": 3}


@pytest.mark.parametrize(
    ("trait", "target", "extra"),
    [
        ("arc_2", ["Vehicle"], (4, 6)),
        ("arc_2", ["Daemon"], ()),
        ("blessed_2", ["Daemon"], (4, 6)),
        ("blessed_2", ["Psyker"], (4, 6)),
        ("blessed_2", ["Psyker", "Daemon"], (4, 6)),
        ("blessed_2", ["Vehicle"], ()),
    ],
)
def test_arc_and_blessed_roll_more_dice_against_their_own_prey(trait, target, extra):
    assert wounds(hero(gun(trait)), *HIT, *extra, target=target) == (5 if extra else 2)


def test_assault_fires_in_a_sprint_at_2_more_dn_and_takes_the_whole_turn():
    fight = skirmish(hero(gun("assault")))
    assert (aimed(fight), aimed(fight, sprinting=True)) == ((2, 2), (2, 4))

    attack(fight, *MISS, sprinting=True)

    with pytest.raises(NotAllowed, match="no Move left"):
        fight.act("Vex", "move")


def test_a_pistol_fires_when_engaged_at_2_more_dn_with_no_die_for_aim_or_range():
    fight = skirmish(hero(gun("pistol")))

    assert aimed(fight, aim=True, **SHORT) == (4, 2)
    assert aimed(fight, aim=True, engaged=True, **SHORT) == (2, 4)


@pytest.mark.parametrize(("flag", "reason"), [("engaged", "not a Pistol"), ("sprinting", "lacks Assault")])
def test_no_other_gun_is_fired_like_that(flag, reason):
    with pytest.raises(NotAllowed, match=reason):
        attack(skirmish(hero(gun())), **{flag: True})


@pytest.mark.parametrize(
    ("traits", "target", "inputs", "worth"),
    [
        ([], [], {}, [0, 0, 0, 1, 1, 2]),
        (["brutal"], [], {}, [0, 0, 1, 1, 2, 2]),
        (["rad_1"], [], {}, [0, 0, 1, 1, 2, 2]),
        (["rad_2"], [], {}, [0, 1, 1, 2, 2, 2]),
        (["rad_1", "brutal"], [], {}, [0, 1, 1, 2, 2, 2]),
        (["melta"], [], {}, [0, 0, 0, 1, 1, 2]),
        (["melta"], ["Vehicle"], {}, [0, 0, 0, 1, 1, 2]),
        (["melta"], [], SHORT, [0, 0, 1, 1, 2, 2]),
        (["melta", "brutal"], [], SHORT, [0, 0, 1, 1, 2, 2]),
        (["melta"], ["Vehicle"], SHORT, [1, 1, 1, 2, 2, 2]),
        (["melta", "rad_1"], ["Vehicle"], SHORT, [1, 1, 2, 2, 2, 2]),
    ],
)
def test_brutal_melta_and_rad_change_what_each_face_is_worth(traits, target, inputs, worth):
    vex, pool = hero(gun(*traits, extra_dice=1)), NEAR_HIT if inputs else HIT

    assert [wounds(vex, *pool, face, target=target, **inputs) - 2 for face in range(1, 7)] == worth


def test_a_flamer_ignores_cover_hits_all_on_its_line_and_lights_those_it_wounds():
    line = brute(name="Nimble", defence=9), brute(name="Plated", resilience=6)
    fight = standoff(hero(gun("flamer", extra_dice=1)), brute(), *line)

    attack(fight, *HIT, 4, cover="full", further_targets=["Nimble", "Plated"])

    after = [(fight[name].health, fight.conditions(name)) for name in ("Thug", "Nimble", "Plated")]
    assert after == [({"wounds": 3}, ["on fire"]), ({"wounds": 3}, ["on fire"]), ({"shock": 1}, [])]


def test_the_survivors_of_a_mob_do_not_catch_fire():
    fight = standoff(hero(gun("flamer")), thug(mob=5))

    attack(fight, *HIT)

    assert (fight["Thug"].taken("wounds"), fight.conditions("Thug")) == (1, [])


@pytest.mark.parametrize(
    ("details", "dealt"), [({"talents": talents("Psyker")}, 7), ({"psychic_mastery": 1}, 7), ({}, 2)]
)
def test_force_adds_half_a_psykers_willpower_of_5_and_costs_anyone_else_2(details, dealt):
    assert wounds(hero(chainsword(traits=["force"]), willpower=5, **details), *HIT) == dealt


@pytest.mark.parametrize(("strength", "brace", "dn"), [(3, False, 4), (3, True, 2), (4, False, 2)])
def test_heavy_is_harder_and_knocks_over_the_weak_unless_they_brace(strength, brace, dn):
    fight = skirmish(hero(gun("heavy_4"), strength=strength))
    assert aimed(fight, brace=brace) == (2, dn)

    attack(fight, 1, 2, brace=brace)

    assert fight.conditions("Vex") == ["prone"] * (dn == 4)


def test_a_complication_from_the_sheet_knocks_over_the_bearer_of_a_heavy_weapon_too():
    fight = standoff(hero(gun("heavy_4")))

    fight.act("Vex", "complication", row="weapon_jam")

    assert fight.conditions("Vex") == ["prone"]


@pytest.mark.parametrize(
    ("traits", "damage", "conditions"),
    [
        (["inflict_on_fire"], 4, ["on fire"]),
        (["inflict_on_fire"], 3, []),
        (["inflict_fire", "inflict_poison_3"], 4, ["on fire", "poisoned"]),
        (["inflict_hindered_2"], 4, ["hindered (2)"]),
        (["inflict_bleeding", "inflict_terrified"], 4, ["bleeding", "terrified"]),
    ],
)
def test_inflict_gives_its_condition_on_a_wound(traits, damage, conditions):
    fight = standoff(hero(gun(*traits, damage=damage)))

    attack(fight, *HIT)

    assert fight.conditions("Thug") == conditions


@pytest.mark.parametrize(("icons", "conditions"), [(5, ["poisoned"]), (6, [])])
def test_poison_4_is_shaken_off_with_toughness_at_that_dn_and_its_own_2(icons, conditions):
    fight = skirmish(hero(gun("inflict_poisoned_4")), brute(toughness=7, resilience=3))
    attack(fight, *HIT)
    fight.next_round()

    fight.answer("try_to_shake_off", *[4] * icons, *[2] * (7 - icons), without=["wounded"])

    assert fight.conditions("Thug") == conditions


@pytest.mark.parametrize(
    ("trait", "words"),
    [
        ("kustom", "Reminder, Kustom"),
        ("silent", "Reminder, Silent"),
        ("inflict", "Inflict names no condition"),
        ("arc", "Arc has no rating"),
        ("soul_drinker", "Not automated: Soul drinker."),
    ],
)
def test_what_is_left_to_the_table_is_shown_before_the_roll_and_only_to_its_side(trait, words):
    play, _ = preview(standoff(hero(gun(trait))), "Vex", "attack", target="Thug")

    assert words in " ".join(heard(play.lines, "party"))
    assert heard(play.lines, "enemies") == []


@pytest.mark.parametrize(
    ("weapon", "in_hand", "dn"), [(chainsword, True, 3), (chainsword, False, 2), (gun, True, 2)]
)
def test_parry_adds_1_defence_against_melee_while_in_hand(weapon, in_hand, dn):
    blade = replace(chainsword(traits=["parry"]), id="blade", equipped=in_hand)

    assert aimed(standoff(hero(weapon()), thug(blade)))[1] == dn


@pytest.mark.parametrize(("inputs", "dice", "dealt"), [(SHORT, (*NEAR_HIT, 4, 6), 5), ({}, HIT, 2)])
def test_rapid_fire_rolls_more_dice_at_short_range(inputs, dice, dealt):
    assert wounds(hero(gun("rapid_fire_2")), *dice, **inputs) == dealt


@pytest.mark.parametrize(("spend", "extra"), [("2", (1, 1)), ("1_and_glory", (1,))])
def test_rending_improves_ap_once_if_sixes_are_shifted(spend, extra):
    fight = standoff(hero(gun("rending_2", ap=-1), agility=4), brute(resilience=6))
    attack(fight, 4, 4, 6, 6)

    fight.answer("shift", *extra, spend=spend)

    assert fight["Thug"].health == {"wounds": 2}


def test_rending_does_nothing_with_no_six_to_shift():
    fight = standoff(hero(gun("rending_2", ap=-1)), brute(resilience=6))

    attack(fight, *HIT)

    assert fight["Thug"].health == {"shock": 1}


@pytest.mark.parametrize(("aim", "dice", "dealt"), [(True, (4, 4, 2, 2, 4, 6), 5), (False, HIT, 2)])
def test_an_aimed_sniper_weapon_gets_a_second_die_and_its_rating_in_ed(aim, dice, dealt):
    assert wounds(hero(gun("sniper_2")), *dice, aim=aim) == dealt


@pytest.mark.parametrize(
    ("mob", "inputs", "pool"), [(0, SHORT, (3, 2)), (0, {}, (2, 4)), (9, SHORT, (6, 2)), (9, {}, (2, 4))]
)
def test_spread_at_short_range_takes_further_targets_free_and_3_dice_against_a_mob(mob, inputs, pool):
    fight = standoff(hero(gun("spread")), thug(mob=mob), thug(name="Lout"))

    assert aimed(fight, further_targets=["Lout"], **inputs) == pool


def test_supercharge_adds_3_dice_only_when_switched_on():
    vex = hero(gun("supercharge"))

    assert (wounds(vex, *HIT), wounds(vex, *HIT, 4, 5, 6, switches=["supercharge"])) == (2, 6)


def test_a_supercharged_complication_deals_its_firer_1d6_mortal_wounds():
    fight = standoff(hero(gun("supercharge"), toughness=9))
    attack(fight, 1, 2, switches=["supercharge"])

    fight.answer("roll_for_effect", 5)

    assert (fight["Vex"].health, asked(fight)) == ({"wounds": 5}, ["complication"])


def test_a_complication_with_supercharge_off_does_no_such_harm():
    fight = standoff(hero(gun("supercharge")))

    attack(fight, 1, 2)

    assert asked(fight) == ["complication"]


def test_reliable_spares_a_weak_supercharging_gunner_only_the_first_time():
    fight = standoff(hero(gun("reliable", "supercharge", "heavy_4")))

    attack(fight, 1, 2, switches=["supercharge"])
    assert (asked(fight), fight.conditions("Vex")) == ([], [])
    attack(fight, 1, 2, switches=["supercharge"])
    assert (asked(fight), fight.conditions("Vex")) == (["complication", "roll_for_effect"], ["prone"])


def test_unwieldy_adds_its_rating_to_the_dn_and_can_be_unticked():
    fight = standoff(hero(gun("unwieldy_2")))

    assert (aimed(fight), aimed(fight, without=["Unwieldy (2)"])) == ((2, 4), (2, 2))


@pytest.mark.parametrize(
    ("kin", "hurt", "dice", "dealt"),
    [([], 1, (4, 6), 2), (["Ork"], 0, (4, 4, 2), 2), (["Ork"], 1, (4, 4, 4, 6), 4)],
)
def test_waaagh_gives_an_ork_a_die_and_a_wounded_one_an_ed_too(kin, hurt, dice, dealt):
    assert wounds(hero(gun("waaagh"), talents=talents(*kin), health={"wounds": hurt}), *dice) == dealt


@pytest.mark.parametrize(("resilience", "health"), [(20, {"wounds": 2}), (7, {"wounds": 4})])
def test_a_warp_weapon_starts_from_resilience_less_4_if_that_is_more(resilience, health):
    fight = standoff(hero(gun("warp_weapon", extra_dice=2, ap=-2)), brute(resilience=resilience))

    attack(fight, *HIT, 6, 6)

    assert fight["Thug"].health == health


def test_a_warp_weapon_does_not_give_away_that_resilience():
    def told(resilience):
        fight = standoff(hero(gun("warp_weapon", extra_dice=3)), brute(resilience=resilience))
        play = attack(fight, *HIT, 6, 6, 6, runner=player_of("party"))
        return heard(play.lines + play.summaries, "party"), play.considerations, play.result

    assert told(5) == told(31)


def test_several_traits_at_once_are_each_named_in_the_working():
    rifle = gun("sniper_1", "rapid_fire_1", "brutal", "blessed_1", "rad_1", extra_dice=1, ap=-1)
    fight = standoff(hero(rifle), brute(talents=talents("Daemon"), resilience=8))

    play = attack(fight, 4, 4, 4, 2, 2, 1, 2, 3, 4, 5, aim=True, called_shot=1, **SHORT)

    assert "ED: gun 1 + 1 Blessed (1) + 1 Rapid Fire (1) + 1 Sniper (1) + 1 called shot = 5" in said(play)
    assert "Damage: gun 5 + 6 on 5 extra dice (Brutal, Rad (1)) = 11" in said(play)
    assert fight["Thug"].taken("wounds") == 4
