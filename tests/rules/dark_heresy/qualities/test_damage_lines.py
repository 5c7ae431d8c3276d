from dataclasses import replace

import pytest

from rules.errors import Invalid, NotAllowed
from rules.gear import Kind
from rules.modifiers import Modifier
from tests.rules.builders import DARK_HERESY, item, talents, with_house, worn
from tests.rules.dark_heresy.attacks.duel import Duel, blade, gun
from tests.rules.dark_heresy.qualities.targets import (
    FOUR,
    ONE,
    RAISING_A_DIE,
    THREE,
    TWO,
    duel,
    loaded,
    ork,
    wounds,
)
from tests.rules.fights import heard, player_of, said
from tests.rules.odds import Moment
from tests.rules.previews import preview

PLATE = worn("plate", 8)


def test_a_snipers_long_las_fells_a_monster():
    long_las = gun("accurate", "proven_3", "felling_4", penetration=1)
    fight = duel(long_las, ork(worn("hide", 4), t=45, unnatural_t=4), ["Mighty Shot"], bs=52)
    fight.act("Kael", "aim")

    play = fight.attack(14, 1, 2, 1)

    # 52 + 10 standard + 10 aim + 10 Accurate is 82. Three dice of 3, + 3, + half of 5; armour 3, Toughness 4.
    assert play.result["degrees"] == 8
    assert fight.wounds() == (9 + 3 + 3) - 3 - 4
    assert all(name in said(play) for name in ("Accurate", "Proven (3)", "Felling (4)", "Mighty Shot"))


@pytest.mark.parametrize(
    ("quality", "roll", "inputs", "penetration"),
    [
        ("lance", ONE, {}, 4),
        ("lance", THREE, {}, 8),
        ("melta", THREE, {"range": "short"}, 4),
        ("melta", THREE, {"range": "point_blank"}, 4),
        ("melta", THREE, {}, 2),
        ("razor_sharp", THREE, {}, 4),
        ("razor_sharp", TWO, {}, 2),
    ],
)
def test_qualities_that_multiply_penetration(quality, roll, inputs, penetration):
    taken = wounds(gun(quality, penetration=2), roll, 9, target=ork(PLATE), **inputs)

    assert taken == 12 - (8 - penetration) - 3


@pytest.mark.parametrize(
    ("traits", "profile", "faces", "counted"),
    [
        (["proven_3"], {"damage": "2d10"}, (1, 7), 3 + 7),
        (["tearing", "proven_4"], {"damage": "2d10", "primitive": 6}, (2, 9, 1), 4 + 6),
        (["proven_8"], {"damage": "1d10", "primitive": 6}, (2,), 6),
    ],
)
def test_tearing_drops_then_proven_raises_then_primitive_caps(traits, profile, faces, counted):
    assert wounds(gun(*traits, **profile), ONE, *faces) == counted - 3


def test_graviton_adds_the_armour_where_it_hits():
    vest = worn("vest", 6, ["body"])

    assert wounds(gun("graviton", penetration=2), TWO, 5, target=ork(vest)) == 8 + 6 - 4 - 3
    assert wounds(gun("graviton", penetration=2), 10, 5, target=ork(vest)) == 8 - 3


@pytest.mark.parametrize(("psy_rating", "taken"), [(0, 9 + 3 - 8 - 3), (2, 9 + 3 + 2 - 6 - 3)])
def test_force_adds_psy_rating_to_damage_and_penetration(psy_rating, taken):
    assert wounds(blade("force"), ONE, 9, target=ork(PLATE), kael={"psy_rating": psy_rating}) == taken


@pytest.mark.parametrize(("quality", "toughness"), [("felling_2", 4), ("felling_9", 3)])
def test_felling_takes_only_unnatural_toughness(quality, toughness):
    assert wounds(gun(quality), ONE, 9, target=ork(unnatural_t=3)) == 12 - toughness


def test_felling_leaves_what_daemonic_gives():
    daemon = ork(has=["Daemonic (4)", "Unnatural Toughness (2)"])

    assert wounds(gun(), ONE, 9, target=daemon) == 12 - 3 - 2 - 4
    assert wounds(gun("felling_5"), ONE, 9, target=daemon) == 12 - 3 - 4
    assert wounds(gun("felling_5", "sanctified"), ONE, 9, target=daemon) == 12 - 3


def test_daemonbane_ignores_a_daemons_toughness_and_is_vengeful_against_it():
    fight = duel(gun("daemonbane"), ork(has=["Daemonic (4)"]))

    assert "critical effect 2" in said(fight.attack(ONE, 8, 2))
    assert fight.wounds() == 11
    assert wounds(gun("daemonbane"), ONE, 8) == 11 - 3


def test_vengeful_brings_fury_on_its_rating():
    assert wounds(gun("vengeful_8"), ONE, 8, target=ork(worn("wall", 20))) == 1
    assert wounds(gun("vengeful_8"), ONE, 7, target=ork(worn("wall", 20))) == 0


def test_no_talent_can_give_vengeful():
    system = with_house(DARK_HERESY, {"name": "Wrath", "sort": "talent", "grants": [{"word": "vengeful_5"}]})

    assert wounds(gun(), ONE, 9, target=ork(worn("wall", 20)), has=["Wrath"], kael={"system": system}) == 0


def test_accurates_dice_give_no_fury():
    fight = duel(gun("accurate"))
    fight.act("Kael", "aim")

    assert "Righteous Fury:" not in said(fight.attack(55, 2, 10))
    assert fight.wounds() == 2 + 10


@pytest.mark.parametrize(
    ("rounds", "faces", "taken"),
    [
        ("man_stopper", (7,), 10 - 1 - 3),
        ("dumdum", (7,), 12 - 8 - 3),
        ("expander", (7,), 11 - 3 - 3),
        ("amputator", (7,), 12 - 4 - 3),
        ("hot_shot", (2, 7), 11 - 0 - 3),
        ("tox", (7,), 8 - 4 - 3),
        ("tempest", (7,), 10 - 4 - 3),
    ],
)
def test_ammunition_against_flak(rounds, faces, taken):
    assert wounds(loaded(gun(), rounds), ONE, *faces, target=ork(worn("flak", 4))) == taken


def test_tempest_shells_do_more_to_a_machine():
    assert wounds(loaded(gun(), "tempest"), ONE, 7, target=ork(has=["Machine (2)"])) == 10 + 3 - 2 - 3


def test_taking_a_quality_away_wins_whether_a_mod_or_the_ammunition_does_it():
    grants = [{"word": "reliable"}, {"word": "tearing", "removes": True}]
    system = with_house(DARK_HERESY, {"name": "Damper", "sort": "mod", "grants": grants})
    fight = Duel(loaded(gun(), "hot_shot"), item("Damper", Kind.MOD, fitted_to="gun"), system=system).spent()

    assert fight.item("gun").traits.isdisjoint({"reliable", "tearing"})
    assert fight.item("gun").charges == 1
    fight.attack(ONE, 7)
    assert fight.wounds() == 7 + 3 + 1 - 3


@pytest.mark.parametrize(
    ("talent", "weapon", "taken"),
    [
        ("Crushing Blow", blade(), 5 + 3 + 3 - 3),
        ("Crushing Blow", gun(), 5 + 3 - 3),
        ("Mighty Shot", gun(), 5 + 3 + 2 - 3),
        ("Mighty Shot", blade(), 5 + 3 - 3),
    ],
)
def test_talents_that_add_half_a_bonus(talent, weapon, taken):
    assert wounds(weapon, ONE, 5, has=[talent], kael={"ws": 50}) == taken


@pytest.mark.parametrize(
    ("kael_has", "ork_has", "face", "taken"),
    [
        (["Deathdealer"], [], 4, 4),
        (["Deathdealer"], [], 5, 5 + 3),
        ([], ["True Grit"], 9, 4 + 5 - 3),
        ([], ["True Grit"], 6, 4 + 1),
        (["Deathdealer"], ["True Grit"], 6, 4 + 2 + 3 - 3),
    ],
)
def test_talents_for_critical_damage(kael_has, ork_has, face, taken):
    assert wounds(gun(), ONE, face, target=ork(has=ork_has, wounds=4), has=kael_has) == taken


def test_eye_of_vengeance_adds_the_degrees_for_a_fate_point():
    fight = duel(gun(), ork(PLATE), ["Eye of Vengeance"], fate=1)

    fight.attack(FOUR, 5, switches=["eye_of_vengeance"])

    assert (fight.wounds(), fight["Kael"].taken("fate")) == (8 + 4 - (8 - 4) - 3, 1)
    fight.next_round()
    with pytest.raises(NotAllowed, match="no fate point"):
        fight.attack(FOUR, 5, switches=["eye_of_vengeance"])


def test_eye_of_vengeance_adds_nothing_if_the_roll_took_the_last_point():
    fight = duel(gun(), has=["Eye of Vengeance"], fate=1)

    fight.attack(FOUR, 5, switches=["eye_of_vengeance"], using=["a fate point"])

    assert fight.wounds() == 5


def test_hammer_blow_pierces_and_concusses_only_all_out():
    fight = duel(blade(), ork(worn("flak", 4)), ["Hammer Blow"], s=50)

    fight.attack(ONE + 5, 2, mode="all_out")

    assert fight.wounds() == 2 + 5 - (4 - 3) - 3
    assert not fight.answer("roll_for_effect", 11).result["success"]
    assert wounds(blade(), ONE, 3, target=ork(worn("flak", 4)), has=["Hammer Blow"], kael={"s": 50}) == 1


def test_plain_modifiers_add_damage_and_penetration():
    weapon = replace(gun(), modifiers=(Modifier("damage", 2), Modifier("penetration", 1)))

    assert wounds(weapon, ONE, 9, target=ork(PLATE)) == 14 - 7 - 3


def test_extras_are_added_last_and_carried_past_an_evasion():
    fight = Duel(gun("melta", penetration=2), ork=ork(PLATE))
    fight.attack(ONE, range="short", extra_damage=2, extra_dice=1, extra_penetration=1)
    fight.answer("evade", how="take")

    fight.answer("roll_damage", 4, 5, extra_damage=6)

    assert fight.wounds() == 4 + 5 + 3 + 6 - (8 - 5) - 3


def test_too_many_extra_dice_are_refused():
    with pytest.raises(Invalid, match="extra_dice"):
        duel(gun()).attack(ONE, extra_dice=21)


def test_every_line_can_be_unticked():
    weapon = loaded(gun("proven_5", "felling_2", "lance", penetration=1), "dumdum")
    fight = Duel(
        weapon, ork=ork(worn("flak", 2), has=["Daemonic (1)"], unnatural_t=2), talents=talents("Mighty Shot")
    )
    fight.attack(ONE)
    fight.answer("evade", how="take")
    boxes = list(Moment(fight, "Kael", "roll_damage").run()[0].considerations)

    fight.answer("roll_damage", 4, without=boxes)

    assert len(boxes) == 7
    assert fight.wounds() == 4 + 3 - 1 - 5


def test_a_line_unticked_on_the_attack_stays_off_for_the_damage():
    fight = Duel(gun("razor_sharp", penetration=1), ork=ork(), talents=talents("Mighty Shot"))
    form, _ = preview(fight, "Kael", "attack", target="Ork", runner=player_of("party"))
    assert {"damage from Mighty Shot", "penetration from Razor Sharp"} <= form.considerations.keys()
    fight.attack(ONE, without=["damage from Mighty Shot"])
    fight.answer("evade", how="take")

    fight.answer("roll_damage", 4)

    assert fight.wounds() == 4


def test_a_player_cannot_untick_a_rivals_line_by_guessing_it():
    fight, player = Duel(gun(), ork=ork(has=["Daemonic (2)"])), player_of("party")
    guess = ["Toughness bonus against damage from Daemonic (2)"]
    fight.attack(ONE, without=guess, runner=player)
    fight.answer("evade", how="take")

    fight.answer("roll_damage", 4, without=guess, runner=player)

    assert fight.wounds() == 4 - 2


def test_a_blast_keeps_its_degrees_whoever_is_rolled_for_first():
    fight = Duel(gun(blast=3), ork=ork(), system=RAISING_A_DIE).spent("Grot")

    fight.attack(FOUR, 1, caught=["Grot"])

    assert fight.wounds("Grot") == 4


def test_a_burst_that_is_shared_out_raises_only_one_die():
    fight = duel(gun(), system=RAISING_A_DIE).spent("Grot")

    fight.attack(25, 1, 1, mode="full_auto", nearby=["Grot"])

    assert (fight.wounds(), fight.wounds("Grot")) == (2, 1)


def test_melee_dice_are_doubled_against_the_helpless():
    stabbed, shot = (duel(weapon).given("Ork", "helpless") for weapon in (blade(), gun()))

    stabbed.attack(ONE, 4, 5)
    shot.attack(ONE, 4)

    assert (stabbed.wounds(), shot.wounds()) == (4 + 5 + 3 - 3, 4)


def test_the_lowest_die_of_the_whole_attack_counts_as_the_degrees():
    # Full auto needs 30, so 15 is three hits.
    burst = {"mode": "full_auto", "kael": {"system": RAISING_A_DIE}}

    assert wounds(gun(), 15, 2, 1, 1, **burst) == 2 + 3 + 1
    assert wounds(gun(), 15, 4, 5, 6, **burst) == 4 + 5 + 6
    assert wounds(gun(), 15, 2, 1, 1, mode="full_auto") == 2 + 1 + 1


def test_a_raised_die_gives_no_fury():
    fight = duel(gun(), system=RAISING_A_DIE, bs=95)

    assert "Righteous Fury" not in said(fight.attack(15, 1))
    assert fight.wounds() == 10


def test_a_blast_rolls_once_across_separate_prompts_and_afresh_for_the_next():
    fight = Duel(gun(blast=3), ork=ork())
    fight.attack(ONE, caught=["Grot"])
    fight.next_round()
    fight.attack(ONE)
    for _ in range(3):
        fight.answer("evade", how="take")

    fight.answer("roll_damage", 4, extra_damage=2)
    fight.answer("roll_damage")
    fight.answer("roll_damage", 9)

    assert (fight.wounds(), fight.wounds("Grot")) == (6 + 9, 6)


def test_neither_side_learns_what_the_other_has():
    weapon = loaded(gun("daemonbane", "graviton"), "tempest")
    fight = Duel(
        weapon, ork=ork(worn("flak", 7), has=["Daemonic (4)", "Machine (6)", "True Grit", "Undying"])
    )
    fight.attack(ONE)
    fight.answer("evade", how="take")
    form = Moment(fight, "Kael", "roll_damage", runner=player_of("party")).run()[0]

    lines = fight.answer("roll_damage", 2, runner=player_of("party")).lines

    assert (list(form.considerations), form.chances) == (["Shocking"], {})
    assert heard(lines, "party") == [
        "Damage to Ork’s head: 2 + 3 for the weapon = 5.",
        "Ork, head: wounded.",
        "Shocking bears on Ork.",
    ]
    assert not any(
        word in " ".join(heard(lines, "enemies")) for word in ("Daemonbane", "Graviton", "Tempest")
    )
    assert "Reminder, Undying" in " ".join(heard(lines, "enemies"))
