import pytest

from rules.errors import Invalid, NotAllowed
from tests.rules.builders import worn
from tests.rules.dark_heresy.attacks.duel import Duel, gun
from tests.rules.dark_heresy.qualities.range_day import gifted, ork, pistol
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


def test_with_no_roll_there_are_no_degrees_of_success():
    fight = sprayed(gun("spray", "lance", penetration=2), ork=ork(worn("plate", 6)))
    fight.answer("avoid_spray", 99)

    fight.answer("roll_damage", 8)

    assert fight.wounds() == 11 - (6 - 2) - 3
    with pytest.raises(NotAllowed, match="needs a roll to hit"):
        gifted("Eye of Vengeance", gun("spray"), fate=1).act(
            "Kael", "spray", caught=["Ork"], switches=["eye_of_vengeance"]
        )


def test_storm_doubles_its_hits_as_well_as_its_ammunition():
    fight = sprayed(gun("spray", "storm"), ork=ork(worn("vest", 2, ["body"])))
    fight.answer("avoid_spray", 99)

    fight.answer("roll_damage", 4, 5)

    assert (fight.wounds(), fight.item("gun").charges_left) == ((4 - 2) + (5 - 2), 28)


@pytest.mark.parametrize(
    ("band", "engaged", "more"), [("short", False, 0), (None, False, -3), (None, True, 3)]
)
def test_the_range_counts_for_a_quality_that_asks(band, engaged, more):
    fight = Duel(pistol("spray", "scatter")).given("Ork", "stunned")
    if engaged:
        fight.engaged("Kael", "Ork")

    fight.act("Kael", "spray", 5, caught=["Ork"], range=band)

    assert fight.wounds() == 5 + more


def test_a_nine_overheats_a_weapon_that_overheats_and_only_once():
    fight = sprayed(gun("spray", "overheats"))

    for _ in range(2):
        fight.answer("avoid_spray", 99)
        fight.answer("roll_damage", 9)

    assert (fight.item("gun").trouble, fight.waiting()) == ("", [("Kael", "overheat")])
