import pytest

from rules.dark_heresy import DarkHeresy
from tests.rules.dark_heresy.attacks.duel import Duel, blade, grenade, gun


@pytest.mark.parametrize("weapon", [gun(), blade()])
@pytest.mark.parametrize(("roll", "waiting"), [(69, []), (70, [("Grot", "evade")])])
def test_a_miss_by_exactly_three_degrees_hits_whoever_is_in_between(weapon, roll, waiting):
    fight = Duel(weapon)

    fight.attack(roll, in_the_way="Grot")

    assert fight.waiting() == waiting


@pytest.mark.parametrize(
    ("setting", "roll", "hit"),
    [("wide_miss", 49, False), ("wide_miss", 50, True), ("any_miss", 31, True), ("never", 90, False)],
)
def test_a_shot_into_melee_hits_an_ally_as_the_setting_says(setting, roll, hit):
    fight = Duel(gun(), system=DarkHeresy({"friendly_fire": setting})).engaged("Mira", "Ork")

    fight.attack(roll)

    assert fight.waiting() == [("Mira", "evade")] * hit


@pytest.mark.parametrize(("dice", "armour"), [((51, 6), 7), ((79, 6), 7), ((79, 5), 8), ((80,), 8)])
def test_a_miss_by_up_to_three_degrees_hits_the_cover(dice, armour):
    fight = Duel(gun()).behind_sandbags()

    fight.attack(*dice)

    assert fight.cover_armour() == armour


def test_an_obstruction_comes_before_an_ally_and_an_ally_before_cover():
    obstructed, clear = (Duel(gun()).behind_sandbags().engaged("Mira", "Ork") for _ in range(2))

    obstructed.attack(50, in_the_way="Grot")
    clear.attack(50)

    assert (obstructed.waiting(), clear.waiting()) == ([("Grot", "evade")], [("Mira", "evade")])


def test_a_jam_hits_nobody():
    fight = Duel(gun())

    fight.attack(96, in_the_way="Grot")

    assert fight.waiting() == []


def test_a_blast_that_goes_wide_catches_whoever_is_there():
    fight = Duel(grenade(blast=3)).spent("Grot")
    fight.attack(85)

    fight.answer("stray_blast", 7, caught=["Grot"])

    assert (fight.wounds(), fight.wounds("Grot")) == (0, 4)


def test_a_grenade_that_hits_the_cover_still_catches_those_ticked_in_its_blast():
    fight = Duel(grenade(blast=3)).behind_sandbags().spent("Grot")

    fight.attack(51, 9, caught=["Grot"])

    assert (fight.cover_armour(), fight["Ork"].taken("wounds"), fight["Grot"].taken("wounds")) == (
        7,
        0,
        9 - 3,
    )


@pytest.mark.parametrize("details", [{}, {"in_the_way": "Mira", "caught": ["Grot"]}])
def test_the_gm_and_not_the_thrower_says_whom_a_stray_grenade_catches(details):
    fight = Duel(grenade(blast=3))

    fight.attack(90, **details)

    assert [each.for_gm for each in fight.prompts if each.action == "stray_blast"] == [True]
