from fractions import Fraction

import pytest

from rules.combat.play import Runner
from rules.errors import NotAllowed
from rules.gear import Hindrance
from tests.rules.builders import hero
from tests.rules.fights import player_of
from tests.rules.previews import buttons, press, preview
from tests.rules.wrath_glory.skirmish import MISS, asked, attack, gun, pools, skirmish, standoff


def failed(*dice, **inputs):
    fight = standoff(hero(intellect=len(dice)))
    fight.act("Vex", "test", *dice, stat="tech", **inputs)
    return fight


def test_a_wrath_point_rerolls_only_the_dice_with_no_icon():
    fight = failed(4, 1, 3, 5)

    play = press(fight, "Vex", "Reroll 2 dice · 1 Wrath", 6, 2)

    assert (play.result["success"], play.result["icons"], fight["Vex"].taken("wrath")) == (True, 4, 1)


def test_a_bonus_icon_is_kept_through_a_reroll():
    fight = failed(4, 2, 2, bonus_icons=1)

    result = fight.act("Vex", "reroll", 4, 2).result

    assert (result["success"], result["icons"]) == (True, 3)


def test_a_wrath_1_is_not_rerolled():
    fight = failed(1, 1, 2)

    result = fight.act("Vex", "reroll", 6, 4).result

    assert (result["success"], result["complicated"], pools(fight)["glory"]) == (True, True, 0)


@pytest.mark.parametrize(("first", "again"), [((2, 4), 6), ((6, 2), 2)])
def test_a_wrath_6_earns_its_glory_once_whichever_roll_shows_it(first, again):
    fight = failed(*first)

    fight.act("Vex", "reroll", again)

    assert pools(fight)["glory"] == 1


def test_a_roll_is_rerolled_once_and_there_are_two_points_a_game():
    fight = failed(2, 2)
    fight.act("Vex", "reroll", 2, 2)
    with pytest.raises(NotAllowed, match="no failed roll"):
        fight.act("Vex", "reroll", 2, 2)
    fight.act("Vex", "test", 2, 2, stat="tech")
    fight.act("Vex", "reroll", 2, 2)
    fight.act("Vex", "test", 2, 2, stat="tech")

    with pytest.raises(NotAllowed, match="Vex has no Wrath left"):
        fight.act("Vex", "reroll", 2, 2)


@pytest.mark.parametrize("dice", [(6, 4, 2), (4, 4), (1, 4)])
def test_there_is_no_button_for_a_pass_or_with_nothing_to_reroll(dice):
    assert not [label for label in buttons(failed(*dice), "Vex") if "Wrath" in label]


def test_a_secret_roll_gives_its_player_no_button():
    fight = standoff(hero())

    fight.act("Vex", "test", 2, 2, stat="tech", runner=Runner(secret=True))

    assert not [label for label in buttons(fight, "Vex") if "Wrath" in label]


def test_a_miss_that_is_rerolled_into_a_hit_does_its_damage():
    fight = skirmish(hero(gun(extra_dice=1)))
    attack(fight, 4, 2)

    play = fight.act("Vex", "reroll", 5, 4)

    assert (play.result["hit"], fight["Thug"].taken("wounds")) == (True, 3)


def test_a_wrath_die_rerolled_to_a_1_opens_a_complication():
    fight = skirmish(hero(gun()))
    attack(fight, *MISS)

    fight.act("Vex", "reroll", 1, 2)

    assert asked(fight) == ["complication"]


def test_a_miss_can_be_rerolled_after_its_complication_without_another():
    fight = skirmish(hero(gun()))
    attack(fight, 1, 2)
    fight.answer("complication", 3, 1)

    play = fight.act("Vex", "reroll", 6)

    assert (play.result["hit"], fight["Thug"].taken("wounds"), asked(fight)) == (True, 2, [])


def test_the_chance_goes_when_the_turn_ends():
    fight = skirmish(hero(gun()))
    attack(fight, *MISS)
    fight.next_turn()

    with pytest.raises(NotAllowed, match="no failed roll"):
        fight.act("Vex", "reroll", 4, 4)


def test_a_failed_remedy_can_be_rerolled():
    fight = skirmish(hero(gun(hindrances=[Hindrance.JAMMED])))
    fight.act("Vex", "clear_jam", 4, 2)

    fight.act("Vex", "reroll", 4)

    assert fight.item("gun").usable


def test_only_those_who_know_the_defence_see_the_odds_of_a_reroll():
    fight = skirmish(hero(gun()))
    attack(fight, 4, 2)

    assert preview(fight, "Vex", "reroll")[0].chances == {"To pass": Fraction(1, 2)}
    assert preview(fight, "Vex", "reroll", runner=player_of("party"))[0].chances == {}


def test_wrath_offered_beforehand_rerolls_a_pass_too_and_only_once():
    fight = standoff(hero(intellect=4))

    result = fight.act("Vex", "test", 6, 4, 2, 3, 6, 1, stat="tech", wrath=True).result

    assert (result["success"], result["icons"], fight["Vex"].taken("wrath")) == (True, 5, 1)
    # One Glory for the Wrath die, and one for a shifted six.
    assert fight.scene.recall(None, "glory") == 2
    with pytest.raises(NotAllowed, match="no failed roll"):
        fight.act("Vex", "reroll")
