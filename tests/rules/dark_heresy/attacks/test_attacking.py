from dataclasses import replace
from fractions import Fraction

import pytest

from rules.dark_heresy.core.pairs import engaged_with
from rules.errors import Invalid, NotAllowed
from rules.gear import State
from tests.rules.builders import acolyte, worn
from tests.rules.dark_heresy.attacks.duel import Duel, blade, grenade, gun
from tests.rules.fights import heard, player_of
from tests.rules.previews import preview


@pytest.mark.parametrize(
    ("weapon", "mode", "target"),
    [
        (gun(), "standard", 50),
        (gun(), "burst", 40),
        (gun(), "full_auto", 30),
        (gun(), "called_shot", 20),
        (blade(), "standard", 50),
        (blade(), "burst", 40),
        (blade(), "full_auto", 30),
        (blade(), "all_out", 70),
    ],
)
def test_each_kind_of_attack_has_its_modifier(weapon, mode, target):
    assert Duel(weapon).to_hit(mode=mode) == target


@pytest.mark.parametrize(("roll", "hit"), [(50, True), (51, False)])
def test_an_attack_hits_at_or_under_its_target(roll, hit):
    assert Duel(gun()).attack(roll).result["hit"] is hit


@pytest.mark.parametrize(("roll", "hits"), [(90, 1), (80, 1), (79, 2), (60, 2), (59, 3), (1, 3)])
def test_semi_auto_hits_again_for_every_two_degrees_up_to_its_rate(roll, hits):
    assert Duel(gun(), bs=90).attack(roll, mode="burst").result["hits"] == hits


@pytest.mark.parametrize(("roll", "hits"), [(80, 1), (79, 2), (30, 6), (1, 6)])
def test_full_auto_hits_for_each_degree_up_to_its_rate(roll, hits):
    assert Duel(gun(), bs=90).attack(roll, mode="full_auto").result["hits"] == hits


def test_a_lightning_attack_stops_at_the_weapon_skill_bonus():
    fight = Duel(blade(), ws=45).given("Ork", "prone")

    assert fight.attack(1, mode="full_auto").result == {
        "hit": True,
        "hits": 4,
        "degrees": 5,
        "jammed": False,
        "overheated": False,
    }


def test_a_weapon_offers_only_the_rates_that_it_has():
    fight = Duel(gun(rate_of_fire="–/4/8"))

    assert fight.to_hit() == 40
    with pytest.raises(Invalid, match="mode"):
        fight.attack(mode="standard")


@pytest.mark.parametrize(("mode", "left"), [("standard", 29), ("burst", 27), ("full_auto", 24)])
def test_shots_come_from_the_clip_and_mark_the_weapon_used(mode, left):
    fight = Duel(gun())

    fight.attack(80, mode=mode)

    assert (fight.item("gun").charges_left, fight.item("gun").used) == (left, True)


def test_a_second_burst_of_six_from_six_rounds_is_refused():
    fight = Duel(gun(charges=6))
    fight.attack(80, mode="full_auto")
    fight.next_round()

    with pytest.raises(NotAllowed, match="none left"):
        fight.attack(weapon="gun", mode="full_auto")


def test_the_only_grenade_is_thrown_once():
    fight = Duel(grenade())
    fight.attack(99)
    fight.next_round()

    assert fight.item("grenade").quantity == 0
    with pytest.raises(NotAllowed, match="used up"):
        fight.attack(weapon="grenade")


def test_a_faulty_weapon_is_refused():
    with pytest.raises(NotAllowed, match="gun is faulty"):
        Duel(replace(gun(), state=State.FAULTY)).attack(weapon="gun")


def test_a_turn_holds_one_attack():
    fight = Duel(gun())
    fight.attack(80)

    with pytest.raises(NotAllowed, match="one Attack action"):
        fight.attack(80)


@pytest.mark.parametrize("inputs", [{"mode": "called_shot"}, {"mode": "all_out"}, {"blind": True}])
def test_these_take_the_whole_turn(inputs):
    fight = Duel(blade())
    fight.act("Kael", "other_action")

    with pytest.raises(NotAllowed, match="no Full action"):
        fight.attack(**inputs)


def test_going_all_out_gives_up_evasion_until_the_next_turn():
    fight = Duel(blade())
    fight.attack(99, mode="all_out")
    fight.next_turn()
    fight.next_turn()

    fight.act("Ork", "attack", 15, 1, target="Kael")

    assert ("Kael", "evade") not in fight.waiting()


@pytest.mark.parametrize(("weapon", "mode", "target"), [(gun(), "burst", 20), (blade(), "standard", 30)])
def test_a_blind_attack_is_at_minus_40_with_its_own_modifier(weapon, mode, target):
    assert Duel(weapon, bs=60, ws=60).to_hit(mode=mode, blind=True) == target


def test_an_attack_from_full_cover_is_blind_unless_the_enemy_has_come_round_it():
    fight = Duel(gun()).behind_sandbags("Kael")
    fight.act("Kael", "duck")
    fight.next_round()

    assert (fight.to_hit(), fight.to_hit(same_side_of_cover=True)) == (10, 50)


def test_a_melee_attack_engages_and_a_shot_does_not():
    swordsman, shooter = Duel(blade()), Duel(gun())

    swordsman.attack(99)
    shooter.attack(80)

    assert engaged_with(swordsman.scene, swordsman["Kael"]) == [swordsman["Ork"]]
    assert engaged_with(shooter.scene, shooter["Kael"]) == []


def test_only_a_pistol_shoots_someone_the_shooter_is_engaged_with():
    fight = Duel(gun(), gun(name="pistol", **{"class": "pistol"})).engaged("Kael", "Ork")

    with pytest.raises(NotAllowed, match="only a pistol"):
        fight.attack(weapon="gun")
    assert fight.to_hit(weapon="pistol", range="point_blank") == 50


def test_shooting_an_outsider_while_engaged_provokes():
    fight = Duel(gun()).engaged("Kael", "Ork")

    fight.attack(80, weapon="gun", target="Grot")

    assert fight.waiting() == [("Ork", "opportunity_attack")]


def test_a_short_weapon_cannot_strike_someone_who_is_at_reach():
    fight = Duel(blade("reach"))
    fight.attack(99)
    fight.next_turn()
    fight.next_turn()

    with pytest.raises(NotAllowed, match="must close in"):
        fight.act("Ork", "attack", target="Kael")


def test_the_form_shows_exact_odds():
    play, _ = preview(Duel(gun(), bs=50).engaged("Mira", "Ork"), "Kael", "attack", target="Ork", mode="burst")

    # The target is 30. Three degrees of success are 1–19, and of failure 50–93; 94 jams.
    assert play.chances == {
        "To hit": Fraction(30, 100),
        "To hit and wound, barring evasion and force fields": Fraction(30, 100),
        "To hit more than once": Fraction(19, 100),
        "To jam": Fraction(7, 100),
        "To hit someone else": Fraction(44, 100),
    }


def test_the_shooter_learns_nothing_of_a_rival_s_armour_or_toughness():
    fight = Duel(gun(), ork=acolyte(worn("plate", 7), name="Ork", t=52)).spent()

    play = fight.attack(15, 9, runner=player_of("party"))

    assert heard(play.lines, "party")[-1] == "Ork, body: nothing gets through."
    assert not any("gun" in line for line in heard(play.summaries, "enemies"))
