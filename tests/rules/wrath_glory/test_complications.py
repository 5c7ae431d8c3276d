from collections import Counter
from contextlib import suppress
from fractions import Fraction

import pytest

from rules.combat import turns
from rules.dice import DiceNeeded
from rules.errors import Invalid
from rules.gear import Kind
from rules.wrath_glory.complication_table import ROWS
from rules.wrath_glory.remedies import REMEDIES
from tests.rules.builders import cargo, hero, item, worn
from tests.rules.fights import heard, said
from tests.rules.previews import press, preview
from tests.rules.wrath_glory.skirmish import (
    asked,
    attack,
    chainsword,
    gun,
    knife,
    skirmish,
    standoff,
    thug,
)

TABLE = {
    "out_of_ammo": (11, 12, 13, 14, 15, 16, 21, 22, 23, 24, 25, 26),
    "weapon_jam": (31, 32, 33),
    "dropped_weapon": (34, 35, 36),
    "weapon_malfunction": (41, 42, 43),
    "weapon_stuck": (44, 45, 46),
    "dropped_item": (51, 52, 53),
    "fall_prone": (54, 55, 56),
    "restrained": (61, 62),
    "blinded": (63, 64),
    "inconvenient_target": (65, 66),
}
RESULTS = {roll: name for name, rolls in TABLE.items() for roll in rolls}
WEAPONS = {"gun": gun(), "knife": knife(), "chainsword": chainsword()}
ROLLED_AGAIN = {
    "gun": {"weapon_stuck"},
    "knife": {"out_of_ammo", "weapon_jam", "weapon_malfunction"},
    "chainsword": {"out_of_ammo"},
}
# The weapon's hindrances, the other item's, the attacker's conditions, and what the GM is asked.
AFTERMATH = {
    "out_of_ammo": ({"out_of_ammo"}, set(), [], []),
    "weapon_jam": ({"jammed"}, set(), [], []),
    "dropped_weapon": ({"dropped"}, set(), [], []),
    "weapon_malfunction": ({"malfunctioning"}, set(), [], []),
    "weapon_stuck": ({"stuck"}, set(), [], []),
    "dropped_item": (set(), {"dropped"}, [], []),
    "fall_prone": (set(), set(), ["prone"], []),
    "restrained": (set(), set(), ["restrained"], []),
    "blinded": (set(), set(), ["blinded"], []),
    "inconvenient_target": (set(), set(), [], ["stray_hit"]),
}
HIT_WITH_A_1 = (1, 6)


def roll(fight, weapon, *results):
    dice = [face for result in results for face in divmod(result, 10)]
    return fight.act("Vex", "complication", *dice, weapon=weapon)


@pytest.mark.parametrize("weapon", WEAPONS)
@pytest.mark.parametrize("result", RESULTS)
def test_all_36_results_for_a_gun_a_knife_and_a_chainsword(weapon, result):
    fight = standoff(hero(WEAPONS[weapon], cargo(1)))
    again = RESULTS[result] in ROLLED_AGAIN[weapon]
    expected = "restrained" if again else RESULTS[result]

    play = roll(fight, weapon, result, *[61] * again)

    assert play.result == {"complication": expected}
    hindrances = fight.item(weapon).hindrances, fight.item("crate").hindrances
    assert (*hindrances, fight.conditions("Vex"), asked(fight)) == AFTERMATH[expected]


def test_the_log_says_why_each_row_was_rolled_again():
    play = roll(standoff(hero(worn("flak", 3))), "unarmed", 11, 31, 34, 44, 51, 54)

    assert said(play).splitlines()[:6] == [
        "Rolled 11: Out of ammo, but the weapon uses no ammunition. Roll again.",
        "Rolled 31: Weapon jam, but the weapon cannot malfunction. Roll again.",
        "Rolled 34: Dropped weapon, but nothing is held. Roll again.",
        "Rolled 44: Weapon stuck, but nothing is held. Roll again.",
        "Rolled 51: Dropped item, but there is nothing else to drop. Roll again.",
        "Rolled 54: Prone.",
    ]


@pytest.mark.parametrize(("weapon", "results"), [("gun", 33), ("knife", 18), ("chainsword", 24)])
@pytest.mark.parametrize("pockets", [(cargo(1),), ()])
def test_the_odds_allow_for_rows_that_are_rolled_again(weapon, results, pockets):
    def fresh():
        return standoff(hero(WEAPONS[weapon], *pockets))

    standing = Counter()
    for result in RESULTS:
        with suppress(DiceNeeded):
            standing[roll(fresh(), weapon, result).result["complication"]] += 1
    chances = preview(fresh(), "Vex", "complication", weapon=weapon)[0].chances

    assert standing.total() == (results if pockets else results - 3)
    assert chances == {ROWS[name].title: Fraction(ways, standing.total()) for name, ways in standing.items()}


def test_an_attack_shows_its_odds_of_a_jam_or_malfunction():
    chances = preview(skirmish(hero(gun())), "Vex", "attack")[0].chances

    assert chances["Jam or malfunction"] == Fraction(1, 6) * Fraction(6, 30)


def test_the_table_gives_the_price_that_each_remedy_charges():
    for row in ROWS.values():
        for remedy in REMEDIES.values():
            if (remedy.hindrance, remedy.condition) == (row.hindrance, row.condition):
                assert row.until.endswith(remedy.price)


def test_a_plain_weapon_that_is_not_equipped_can_still_be_dropped():
    fight = standoff(hero(item("club", Kind.WEAPON, traits=["melee"])))

    assert roll(fight, "club", 34).result["complication"] == "dropped_weapon"


def test_a_wrath_1_opens_a_complication_and_the_hit_still_does_its_damage():
    fight = skirmish(hero(gun(extra_dice=1)))

    assert attack(fight, *HIT_WITH_A_1).result["hit"]
    assert (asked(fight), fight["Thug"].health) == (["complication"], {})
    fight.answer("complication", 3, 2, 4)
    assert (fight.item("gun").trouble, fight["Thug"].health) == ("jammed", {"wounds": 3})


def test_a_complication_can_be_written():
    fight = skirmish(hero(gun()))
    attack(fight, *HIT_WITH_A_1)

    play = fight.answer("complication", description="The lamp {goes} out")

    assert play.result == {"complication": "invented"}
    assert "The lamp {goes} out." in play.summaries[0].text
    assert (fight.item("gun").usable, fight["Thug"].health) == (True, {"wounds": 2})


def test_a_row_can_be_picked_if_it_could_apply():
    fight = skirmish(hero(gun()))
    attack(fight, 1, 2)

    with pytest.raises(Invalid, match="not one of the choices"):
        fight.answer("complication", row="weapon_stuck")
    fight.answer("complication", row="fall_prone")
    assert fight.conditions("Vex") == ["prone"]


def test_the_gm_can_roll_the_damage_without_the_complication_and_it_lands_once():
    fight = skirmish(hero(gun()))
    attack(fight, *HIT_WITH_A_1)

    press(fight, "Vex", "Skip ahead to the damage")
    assert fight["Thug"].health == {"wounds": 2}
    fight.answer("complication", 5, 4)
    assert fight["Thug"].health == {"wounds": 2}


def test_a_reliable_weapon_ignores_its_first_complication_in_each_encounter():
    fight = skirmish(hero(gun("reliable")))
    assert preview(fight, "Vex", "attack")[0].chances["Complication"] == 0

    attack(fight, *HIT_WITH_A_1)
    assert (asked(fight), fight["Thug"].health) == ([], {"wounds": 2})
    fight.next_turn()
    fight.next_turn()
    attack(fight, 1, 2)
    assert asked(fight) == ["complication"]

    fight.run(turns.end)
    assert not attack(fight.start(), 1, 2).asks


def test_other_sides_do_not_learn_what_is_wrong_with_a_weapon():
    play = roll(standoff(hero(gun())), "gun", 31)

    assert heard(play.lines + play.summaries, "enemies") == ["Vex has a complication."]


def test_blindness_ends_with_the_round():
    fight = skirmish(hero(gun()))
    roll(fight, "gun", 63)

    fight.next_turn()
    assert fight.conditions("Vex") == ["blinded"]
    fight.next_turn()
    assert fight.conditions("Vex") == []


@pytest.mark.parametrize(
    ("answer", "dice", "dropped"),
    [({"item": "rope"}, (), "rope"), ({}, (1,), "knife"), ({}, (4, 3), "rope")],
)
def test_a_dropped_item_is_chosen_by_the_gm_or_at_random(answer, dice, dropped):
    arm = item("arm", Kind.CYBERNETIC, equipped=True)
    fight = standoff(hero(gun(), worn("flak", 3), arm, knife(), cargo(1), item("rope", Kind.TOOL)))
    roll(fight, "gun", 51)

    assert fight.prompts[0].for_gm
    for kept in ("gun", "flak", "arm"):
        with pytest.raises(Invalid):
            fight.answer("drop_item", item=kept)
    fight.answer("drop_item", *dice, **answer)
    assert [each.name for each in fight["Vex"].gear if not each.carried] == [dropped]


@pytest.mark.parametrize("dice", [HIT_WITH_A_1, (1, 2)])
def test_an_inconvenient_target_is_hit_in_place_of_the_real_one_even_on_a_miss(dice):
    fight = skirmish(hero(gun(extra_dice=1)), hero(name="Ally"), thug())
    attack(fight, *dice)
    fight.answer("complication", 6, 5)

    assert fight.prompts[0].for_gm
    fight.answer("stray_hit", target="Ally")
    fight.answer("stray_damage", 4)
    assert (fight["Ally"].health, fight["Thug"].health) == ({"wounds": 3}, {})


def test_an_inconvenient_target_can_be_something_in_the_scene():
    fight = skirmish(hero(gun()))
    attack(fight, *HIT_WITH_A_1)
    fight.answer("complication", 6, 6)

    with pytest.raises(Invalid, match="Choose a combatant"):
        fight.answer("stray_hit")
    play = fight.answer("stray_hit", scenery="the fuel tank")
    assert play.summaries[0].text == "Vex hits the fuel tank instead."
    assert (asked(fight), fight["Thug"].health) == ([], {})
