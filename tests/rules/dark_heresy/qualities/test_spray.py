import pytest

from rules.errors import Invalid, NotAllowed
from tests.rules.builders import worn
from tests.rules.dark_heresy.attacks.duel import Duel, gun
from tests.rules.dark_heresy.qualities.range_day import ork
from tests.rules.previews import buttons


def sprayed(weapon, **details):
    fight = Duel(weapon, **details)
    fight.act("Kael", "spray", caught=["Ork", "Grot"])
    return fight


def test_each_in_the_cone_tests_agility_or_is_hit_in_the_body():
    fight = sprayed(gun("spray", "flame"), ork=ork(worn("vest", 2, ["body"])))
    assert fight.item("gun").charges_left == 29

    fight.answer("avoid_spray", 31)
    fight.answer("avoid_spray", 30)
    fight.answer("roll_damage", 6)

    assert (fight.wounds("Ork"), fight.wounds("Grot")) == (6 + 3 - 2 - 3, 0)
    assert fight.waiting() == [("Ork", "avoid_fire")]


@pytest.mark.parametrize(
    ("weapon", "face", "trouble"),
    [
        (gun("spray"), 9, "jammed"),
        (gun("spray"), 8, ""),
        (gun("spray", "reliable"), 9, ""),
        (gun("spray", quality="good"), 9, ""),
        (gun("spray", quality="best"), 9, ""),
    ],
)
def test_a_nine_jams_it_and_the_hits_still_land(weapon, face, trouble):
    fight = sprayed(weapon)

    for _ in range(2):
        fight.answer("avoid_spray", 99)
        fight.answer("roll_damage", face)

    assert (fight.item("gun").trouble, fight.wounds("Ork"), fight.wounds("Grot")) == (trouble, face, face)


def test_someone_who_cannot_act_has_no_test():
    fight = Duel(gun("spray")).given("Ork", "stunned")

    fight.act("Kael", "spray", 5, caught=["Ork"])

    assert (fight.wounds(), fight.waiting()) == (5, [])


def test_it_is_the_turns_one_attack_and_heeds_recharge():
    fight = sprayed(gun("spray", "recharge"))
    with pytest.raises(NotAllowed, match="one Attack action"):
        fight.act("Kael", "spray", caught=["Ork"])

    fight.next_round()
    with pytest.raises(NotAllowed, match=r"^gun cannot fire again until round 3\.$"):
        fight.act("Kael", "spray", caught=["Ork", "Grot"])


def test_it_needs_such_a_weapon_and_someone_to_catch():
    assert "Spray with gun" in buttons(Duel(gun("spray")), "Kael")
    with pytest.raises(NotAllowed, match="no weapon that sprays"):
        Duel(gun()).act("Kael", "spray", caught=["Ork"])
    with pytest.raises(Invalid, match="caught"):
        Duel(gun("spray")).act("Kael", "spray", caught=["Kael"])


def test_the_ordinary_attack_still_takes_it_and_then_a_nine_is_no_jam():
    fight = Duel(gun("spray")).spent()

    fight.attack(50, 9)

    assert (fight.wounds(), fight.item("gun").trouble) == (9, "")
