"""Qualities as they meet one another, and by every way to attack besides the ordinary one."""

import pytest

from rules.errors import NotAllowed
from rules.gear import Kind
from tests.rules.builders import DARK_HERESY, item, with_house, worn
from tests.rules.dark_heresy.attacks.duel import Duel, blade, grenade, gun
from tests.rules.dark_heresy.qualities.range_day import gifted, needed, odds, pistol
from tests.rules.dark_heresy.qualities.targets import ONE, duel, loaded, ork, turn_of, wounds
from tests.rules.fights import heard, player_of, said
from tests.rules.previews import preview

PLATE, WALL = worn("plate", 8), worn("wall", 20)
ACID = item("acid", Kind.WEAPON, traits=["corrosive"], profile={"class": "basic"}, equipped=True)


@pytest.mark.parametrize(("rating", "face", "taken"), [(9, 8, 1), (9, 7, 0), (7, 7, 1)])
def test_of_two_vengeful_ratings_the_lower_counts(rating, face, taken):
    weapon = gun("daemonbane", f"vengeful_{rating}")

    assert wounds(weapon, ONE, face, target=ork(WALL, has=["Daemonic (2)"])) == taken


@pytest.mark.parametrize(("target", "caught"), [("Ork", "Grot"), ("Grot", "Ork")])
def test_a_daemonbane_blast_is_vengeful_only_against_the_daemons_in_it(target, caught):
    fight = duel(gun("daemonbane", blast=3), ork(has=["Daemonic (2)"])).spent("Grot")

    news = said(fight.attack(ONE, 8, 2, target=target, caught=[caught]))

    assert (news.count("Righteous Fury:"), news.count("critical effect 2 to Ork")) == (1, 1)
    assert (fight.wounds("Ork"), fight.wounds("Grot")) == (11, 11 - 3)


@pytest.mark.parametrize(
    ("weapon", "switches"),
    [
        (gun("maximal", penetration=1, damage="1d10+5"), ["maximal"]),
        (gun(group="las", penetration=1), ["overload"]),
        (gun("mono", penetration=1, damage="1d10+5"), []),
    ],
)
def test_maximal_overload_and_mono_each_pierce_by_two_more(weapon, switches):
    dice = [4, 5] if "maximal" in switches else [9]

    assert wounds(weapon, ONE, *dice, target=ork(PLATE), switches=switches) == 14 - (8 - 3) - 3


def test_scrambler_rounds_make_the_gun_recharge():
    fight = Duel(loaded(gun(), "scrambler"))
    fight.attack(60)
    fight.next_round()

    with pytest.raises(NotAllowed, match="until round 3"):
        fight.attack()


@pytest.mark.parametrize("weapon", [gun("reliable"), gun(quality="good"), gun("reliable", quality="good")])
def test_a_hot_shot_charge_takes_reliable_away_wherever_it_came_from(weapon):
    assert (odds(Duel(weapon))["To jam"], odds(Duel(loaded(weapon, "hot_shot")))["To jam"]) == (1, 5)


def test_overwatch_and_suppressive_fire_count_storm_twin_linked_and_mighty_shot():
    def fight():
        return duel(gun("storm", "twin_linked"), has=["Mighty Shot"])

    watching, suppressing = fight(), fight()
    watching.act("Kael", "overwatch")

    # They need 70 and 40, so each hits by two degrees: one hit, doubled, and one more.
    watching.act("Kael", "fire_overwatch", 65, 1, 2, 3, target="Ork")
    suppressing.act("Kael", "suppressive_fire", 35, 1, 2, 3, target="Ork")

    assert watching.wounds() == suppressing.wounds() == 1 + 2 + 3 + 3 * (3 + 2 - 3)
    assert (watching.item("gun").charges_left, suppressing.item("gun").charges_left) == (30 - 4, 30 - 24)


def test_a_counter_attack_has_the_qualities_of_the_weapon_that_parried():
    guard = blade("proven_5", name="guard", quality="best")
    fight = Duel(blade("tearing"), ork=ork(guard, has=["Counter Attack", "Crushing Blow"], parry=0))
    fight.spent("Kael").attack(ONE)
    fight.answer("evade", 30, how="guard")
    assert needed(fight, "counter_attack") == 30 + 10 - 20 + 10

    fight.answer("counter_attack", 30, 1)

    assert fight.wounds("Kael") == 5 + 3 + 1 + 2 - 3


def test_each_of_two_weapons_keeps_its_own_qualities():
    fight = gifted(
        "Two-Weapon Master; Mighty Shot", blade("proven_6", "defensive"), pistol("tearing")
    ).spent()

    fight.attack(40, 1, 50, 1, 2, weapon="blade", second_weapon="pistol")

    assert fight.wounds() == (6 + 3 - 3) + (2 + 3 + 2 - 3)


@pytest.mark.parametrize(("first", "second"), [("grenade", "pistol"), ("pistol", "grenade")])
def test_of_two_weapons_only_the_one_with_a_blast_catches_others(first, second):
    fight = gifted("Two-Weapon Master", grenade(blast=3), pistol())

    fight.attack(ONE, ONE, weapon=first, second_weapon=second, caught=["Grot"])

    assert sorted(who for who, _ in fight.waiting()) == ["Grot", "Ork", "Ork"]


@pytest.mark.parametrize(
    ("grant", "profile", "switches", "hit"),
    [
        ({"word": "blast_2"}, {}, ["fuse"], ["Ork", "Grot"]),
        ({"word": "blast_2"}, {}, [], ["Ork"]),
        ({"word": "blast", "removes": True}, {"blast": 2}, ["fuse"], ["Ork"]),
        ({"word": "blast", "removes": True}, {"blast": 2}, [], ["Ork", "Grot"]),
    ],
)
def test_a_house_quality_can_switch_a_blast_on_or_off(grant, profile, switches, hit):
    system = with_house(DARK_HERESY, {"name": "Fuse", "grants": [grant | {"when": ["switched_on"]}]})
    fight = Duel(gun("fuse", **profile), system=system)

    fight.attack(ONE, caught=["Grot"], switches=switches)

    assert [who for who, _ in fight.waiting()] == hit


def test_a_stray_hit_has_no_degrees_of_success():
    weapon = gun("lance", penetration=2)
    fight = gifted("Eye of Vengeance; Inescapable Attack", weapon, ork=ork(PLATE, dodge=0), fate=1)
    fight.attack(90, target="Grot", in_the_way="Ork", switches=["eye_of_vengeance"])
    assert needed(fight, "evade", how="dodge") == 30
    fight.answer("evade", how="take")

    fight.answer("roll_damage", 9)

    assert fight.wounds() == 12 - (8 - 2) - 3


def test_a_line_that_was_unticked_stays_off_where_a_stray_blast_lands():
    fight = duel(gun(blast=3), has=["Mighty Shot"])
    fight.attack(60, without=["damage from Mighty Shot"])

    fight.answer("stray_blast", 4, caught=["Ork"])

    assert fight.wounds() == 4


@pytest.mark.parametrize("evades", [False, True])
def test_a_weapon_with_no_damage_of_its_own_still_corrodes(evades):
    fight = Duel(ACID, ork=ork(worn("flak", 4)))

    if evades:
        fight.attack(45)
        fight.answer("evade", 7, how="take")
    else:
        fight.spent().attack(45, 7)

    assert (DARK_HERESY.armour(fight["Ork"])["body"], fight.wounds()) == (0, 7 - 4)


def test_someone_in_a_frenzy_has_no_pinning_test_to_take():
    fight = turn_of(duel(gun(), ork(has=["Frenzy"])), "Ork")
    fight.act("Ork", "frenzy")

    turn_of(fight, "Kael").act("Kael", "suppressive_fire", 80, target="Ork")

    assert fight.waiting() == []


@pytest.mark.parametrize(
    ("weapon", "box", "dice", "taken"),
    [
        (gun("tearing"), "Tearing", [9], 12 - 8 - 3),
        (gun("vengeful_8"), "Vengeful (8)", [8], 0),
        (gun("crippling_2"), "Crippling (2)", [9], 1),
        (gun("corrosive"), "Corrosive", [9], 1),
        (gun("concussive_1", damage="1d10+9"), "Concussive (1)", [9], 18 - 8 - 3),
        (gun("flame"), "Flame", [9], 1),
        (gun("shocking"), "Shocking", [9], 1),
        (loaded(gun(), "bleeder"), "Bleeder", [9], 1),
    ],
)
@pytest.mark.parametrize("form", ["attack", "roll_damage"])
def test_a_quality_that_changes_no_one_figure_can_be_unticked(weapon, box, dice, taken, form):
    fight, player = Duel(weapon, ork=ork(PLATE)), player_of("party")
    assert box in preview(fight, "Kael", "attack", target="Ork", runner=player)[0].considerations
    fight.attack(ONE, without=[box] * (form == "attack"), runner=player)
    fight.answer("evade", how="take")

    fight.answer("roll_damage", *dice, without=[box] * (form == "roll_damage"), runner=player)

    assert (fight.wounds(), fight.conditions("Ork"), fight.waiting()) == (taken, [], [])


def test_a_players_form_does_not_show_that_daemonbane_is_vengeful_here():
    def boxes(*has):
        fight = Duel(gun("daemonbane", "vengeful_9"), ork=ork(has=has))
        return preview(fight, "Kael", "attack", target="Ork", runner=player_of("party"))[0].considerations

    assert boxes("Daemonic (2)") == boxes()


def test_blademasters_reroll_can_be_unticked():
    fight = gifted("Blademaster", blade("bladed"))
    assert "Blademaster" in preview(fight, "Kael", "attack", target="Ork")[0].considerations

    assert not fight.attack(51, without=["Blademaster"]).result["hit"]


def test_a_defence_is_reminded_of_what_is_in_the_defenders_hands():
    ward = {"name": "Warding", "reminder": "Ask the GM.", "reminds": ["defence"]}
    fight = Duel(
        blade(), ork=ork(blade("warding", "cursed", name="guard")), system=with_house(DARK_HERESY, ward)
    )
    fight.attack(ONE)

    lines = fight.answer("evade", 99, how="guard").lines

    assert {"Reminder, Warding: Ask the GM.", "Not automated: Cursed."} <= {*heard(lines, "enemies")}
    assert not any("Warding" in each or "Cursed" in each for each in heard(lines, "party"))


def test_a_hit_with_no_damage_reminds_the_defence_too():
    assert "Reminder, Undying" in said(duel(ACID, ork(has=["Undying"])).attack(ONE, 1))
