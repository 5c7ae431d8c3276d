"""One blast strikes a piece of cover or a vehicle once, however many shelter there."""

import pytest

from rules.dark_heresy.core.pieces import pieces
from tests.rules.dark_heresy.attacks.duel import Duel, grenade, gun

BODY, DODGED, CAUGHT = 15, 1, 99
BOTH = ["Ork", "Grot"]


def behind_sandbags(weapon, *groups):
    fight = Duel(weapon)
    for group in groups:
        fight.act("Kael", "add_cover", behind=group, material="sandbags")
    return fight


def armour(fight):
    return [each.armour for each in pieces(fight.scene)]


def test_those_who_share_cover_are_shielded_alike_and_it_loses_one_point():
    fight = behind_sandbags(grenade(blast=3, damage="1d10+5"), BOTH).spent(*BOTH)

    fight.attack(BODY, 9, caught=["Grot"])

    assert [fight.wounds(each) for each in BOTH] == [14 - 8 - 3] * 2
    assert armour(fight) == [7]


def test_each_piece_that_it_reaches_loses_a_point():
    fight = behind_sandbags(grenade(blast=3), ["Ork"], ["Grot"]).spent(*BOTH)

    fight.attack(BODY, 9, caught=["Grot"])

    assert armour(fight) == [7, 7]


@pytest.mark.parametrize("dodge", [DODGED, CAUGHT])
def test_someone_who_answers_later_does_not_wear_it_again(dodge):
    fight = behind_sandbags(grenade(blast=3, damage="1d10+5"), BOTH).spent("Ork")
    fight.attack(BODY, 9, caught=["Grot"])

    fight.answer("evade", dodge)
    fight.answer("roll_damage")

    assert (fight.wounds("Grot"), armour(fight)) == (0 if dodge == DODGED else 14 - 8 - 3, [7])


def test_a_near_miss_that_catches_someone_there_wears_it_once():
    fight = behind_sandbags(grenade(blast=3), BOTH).spent(*BOTH)

    fight.attack(55, 9, caught=["Grot"])

    assert armour(fight) == [7]


def test_the_next_blast_finds_it_worn_and_wears_it_again():
    fight = behind_sandbags(gun(blast=3, damage="1d10+5"), BOTH).spent(*BOTH)
    fight.attack(BODY, 9, caught=["Grot"])
    for _ in fight.scene.order:
        fight.next_turn()

    fight.spent(*BOTH).attack(BODY, 9, caught=["Grot"])

    assert (fight.wounds("Grot"), armour(fight)) == ((14 - 8 - 3) + (14 - 7 - 3), [6])


def test_each_hit_of_a_burst_is_a_blast_of_its_own():
    fight = behind_sandbags(gun(blast=3, damage="1d10+5"), BOTH).spent(*BOTH)

    # Three degrees of success are two hits.
    fight.attack(BODY, 9, 9, caught=["Grot"], mode="burst")

    assert armour(fight) == [6]


def test_a_vehicle_takes_the_damage_once():
    fight = Duel(grenade(blast=3, damage="1d10+5")).spent(*BOTH)
    fight.act("Kael", "add_vehicle", aboard=BOTH, name="Truck", front=10, side=10, rear=10)

    fight.attack(BODY, 9, caught=["Grot"])

    assert pieces(fight.scene)[0].damage == 14 - 10
