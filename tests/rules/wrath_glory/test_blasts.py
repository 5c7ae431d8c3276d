import pytest

from tests.rules.builders import hero, talents
from tests.rules.fights import heard
from tests.rules.previews import buttons
from tests.rules.wrath_glory.skirmish import aimed, asked, attack, brute, gun, pools, standoff, weapon

# Two dice, against DN 3.
ON_TARGET, WIDE = (4, 6), (4, 2)


def crowd(*traits, **details):
    others = brute(name="Lout"), brute(name="Truck", talents=talents("Vehicle"))
    vex = hero(gun("blast", *traits, extra_dice=1), **details)
    return standoff(vex, brute(defence=9), *others, brute(name="Lurker", hidden=True))


def wounds(fight):
    return [fight[name].taken("wounds") for name in ("Thug", "Lout", "Truck")]


@pytest.mark.parametrize("trait", ["blast", "blast_4", "blast_small"])
def test_a_blast_is_dn_3_whoever_stands_there(trait):
    assert aimed(standoff(hero(gun(trait)), brute(defence=9, talents=talents("Huge")))) == (2, 3)


def test_a_blast_shifts_to_glory_but_not_to_damage():
    fight = crowd(agility=4)

    attack(fight, 4, 6, 6, 6, 4)

    assert (wounds(fight), pools(fight)["glory"], asked(fight)) == ([3, 0, 0], 1, ["blast"])


def test_those_caught_share_the_roll_and_its_traits_but_not_the_critical_hit():
    fight = crowd("arc_1", "inflict_on_fire")
    attack(fight, 6, 4, 1, extra_damage=-3)

    fight.answer("blast", 6, caught=["Lout", "Truck"])

    assert wounds(fight) == [1, 0, 1]
    assert [fight.conditions(name) for name in ("Lout", "Truck")] == [[], ["on fire"]]


def test_a_miss_scatters_and_the_gm_says_whom_it_catches():
    fight = crowd()
    attack(fight, *WIDE)
    assert (wounds(fight), fight.prompts[0].for_gm) == ([0, 0, 0], True)

    fight.answer("blast", 6, caught=["Thug", "Truck"])

    assert wounds(fight) == [4, 0, 4]
    assert not [label for label in buttons(fight, "Vex") if label.startswith("Reroll")]


def test_a_miss_that_is_rerolled_into_a_hit_does_not_land_twice():
    fight = crowd()
    attack(fight, *WIDE)

    fight.act("Vex", "reroll", 6, 4)
    fight.answer("blast", caught=["Lout"])
    fight.answer("blast", caught=["Truck"])

    assert wounds(fight) == [3, 0, 3]


def test_a_miss_that_misses_again_scatters_once():
    fight = crowd()
    attack(fight, *WIDE)

    fight.act("Vex", "reroll", 2)
    fight.answer("blast", 4, caught=["Lout"])

    assert (wounds(fight), asked(fight)) == ([0, 3, 0], [])


def test_smoke_scatters_with_nothing_to_ask():
    fight = standoff(hero(weapon("smoke", "ranged", "blast")))

    play = attack(fight, *WIDE)

    assert "Vex’s blast scatters: the GM says where it lands." in heard(play.lines, "enemies")
    assert asked(fight) == []


def test_setting_someone_hidden_on_fire_tells_the_attacker_nothing():
    def told(caught, *dice):
        fight = crowd("flamer", "inflict_bleeding")
        attack(fight, *WIDE)
        play = fight.answer("blast", *dice, caught=caught)
        return heard(play.lines + play.summaries, "party")

    assert told(["Lurker"], 6) == told([])
