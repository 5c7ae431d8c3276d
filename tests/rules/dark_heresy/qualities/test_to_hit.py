"""What qualities, make, mods and talents add to the roll to hit."""

from dataclasses import replace

import pytest

from rules.errors import NotAllowed
from rules.gear import Kind
from rules.modifiers import Modifier
from tests.rules.builders import DARK_HERESY, acolyte, item, talent, talents, worn
from tests.rules.dark_heresy.attacks.duel import Duel, blade, gun
from tests.rules.dark_heresy.qualities.range_day import (
    STRICT,
    aimed,
    gifted,
    heavy,
    needed,
    odds,
    ork,
    pistol,
)
from tests.rules.fights import Fight, heard, player_of, said
from tests.rules.previews import buttons, preview

LONG, EXTREME, DARK = {"range": "long"}, {"range": "extreme"}, {"darkness": True}
BURST, CALLED = {"mode": "burst"}, {"mode": "called_shot"}


@pytest.mark.parametrize(
    ("weapon", "inputs", "needs"),
    [
        (gun("accurate"), {}, 50),
        (blade("defensive"), {}, 50 - 10),
        (gun("scatter"), {"range": "point_blank"}, 50 + 30 + 10),
        (gun("scatter"), {"range": "short"}, 50 + 10 + 10),
        (gun("scatter"), {}, 50),
        (gun("twin_linked"), {}, 50 + 20),
        (blade(quality="poor"), {}, 50 - 10),
        (blade(quality="good"), {}, 50 + 5),
        (blade(quality="best"), {}, 50 + 10),
        (gun(quality="best"), {}, 50),
        (gun("red_dot_sight"), {}, 50 + 10),
        (gun("red_dot_sight"), CALLED, 40 - 20 + 10),
        (gun("red_dot_sight"), BURST, 40),
        (gun("motion_predictor"), BURST, 40 + 10),
        (gun("motion_predictor"), {"mode": "full_auto"}, 40 - 10 + 10),
        (gun("motion_predictor"), {}, 50),
        (gun("custom_grip"), {}, 50 + 5),
        (gun("targeter"), {}, 50),
        (gun("targeter"), EXTREME, 50 - 30 + 10),
        (gun("targeter"), {"modifier": -15}, 40),
        (gun("targeter"), EXTREME | {"without": ["Targeter"]}, 50 - 30),
        (gun(), DARK, 50 - 30),
        (blade(), DARK, 50 - 20),
        (gun("photo_sight"), DARK, 50),
        (gun("photo_sight"), {}, 50),
        (gun("twin_linked"), {"without": ["Twin-linked"]}, 50),
        (replace(gun(), modifiers=(Modifier("hit", 10),)), {}, 50 + 10),
        (replace(gun(), modifiers=(Modifier("hit", 5, "at dusk"),)), {}, 50),
        (replace(gun(), modifiers=(Modifier("hit", 5, "at dusk"),)), {"using": ["gun, at dusk"]}, 55),
    ],
)
def test_a_weapon(weapon, inputs, needs):
    assert Duel(weapon).to_hit(**inputs) == needs


@pytest.mark.parametrize(
    ("traits", "takes", "inputs", "needs"),
    [
        (["accurate"], "half", {}, 50 + 10 + 10),
        (["accurate"], "half", {"without": ["aim"]}, 50),
        (["inaccurate"], "full", {}, 50),
        (["inaccurate", "accurate", "modified_stock"], "half", {}, 50),
        (["modified_stock"], "half", {}, 50 + 10 + 2),
        (["modified_stock"], "full", {}, 50 + 20 + 4),
        (["telescopic_sight"], "full", LONG, 50 + 20),
        (["telescopic_sight"], "full", EXTREME, 50 + 20),
        (["telescopic_sight"], "half", EXTREME, 50 + 10 - 30),
    ],
)
def test_an_aimed_shot(traits, takes, inputs, needs):
    assert aimed(Duel(gun(*traits)), takes).to_hit(**inputs) == needs


@pytest.mark.parametrize(
    ("gifts", "weapon", "inputs", "needs"),
    [
        ("Marksman", gun(), LONG, 50),
        ("Marksman", gun(), EXTREME, 50),
        ("Marksman", gun(), {"range": "short"}, 60),
        ("Precision Killer", gun(), CALLED, 40),
        ("Precision Killer (Melee)", blade(), CALLED, 40),
        ("Precision Killer (Melee)", gun(), CALLED, 20),
        ("Hatred (Orks)", blade(), {}, 50),
        ("Hatred (Orks)", blade(), {"using": ["Hatred (Orks), against orks"]}, 60),
        ("Dark-sight", blade(), DARK, 50),
        ("Dark-sight", gun("photo_sight"), DARK, 50),
    ],
)
def test_a_talent(gifts, weapon, inputs, needs):
    assert gifted(gifts, weapon).to_hit(**inputs) == needs


def test_a_marksman_with_a_scope_loses_the_range_penalty_only_once():
    assert aimed(gifted("Marksman", gun("telescopic_sight")), "full").to_hit(**EXTREME) == 50 + 20


def test_a_fitted_sight_helps_only_its_own_gun():
    sight = item("Red-dot laser sight", Kind.MOD, fitted_to="gun")
    fight = Duel(gun(), pistol(), sight)

    assert (fight.to_hit(weapon="gun"), fight.to_hit(weapon="pistol")) == (60, 50)


@pytest.mark.parametrize(
    ("gifts", "defences", "needs"),
    [
        ("", [], 60),
        ("Double Team", [], 70),
        ("", ["Combat Master"], 50),
        ("Double Team", ["Combat Master"], 50),
    ],
)
def test_two_against_one(gifts, defences, needs):
    assert gifted(gifts, blade(), ork=ork(gifts=defences)).engaged("Mira", "Ork").to_hit() == needs


def test_double_team_is_nothing_alone():
    assert gifted("Double Team", blade()).to_hit() == 50


def test_target_selection_lifts_the_penalty_and_once_aimed_spares_friends():
    fight = gifted("Target Selection", gun()).engaged("Mira", "Ork")
    # Needing 50, the rolls from 70 to 95 are three degrees of failure or more, and no jam.
    assert (fight.to_hit(), odds(fight)["To hit someone else"]) == (50, 26)

    aimed(fight).attack(95)

    assert fight.waiting() == []


@pytest.mark.parametrize(("action", "inputs"), [("move", {"pace": "run"}), ("charge", {"target": "Grot"})])
def test_hard_target_lasts_until_their_next_turn_and_is_not_named_to_the_shooter(action, inputs):
    fight = Duel(gun(), ork=ork(gifts=["Hard Target"]))
    assert fight.to_hit() == 50
    fight.next_turn()
    fight.next_turn()
    fight.act("Ork", action, *[99] * (action == "charge"), **inputs)
    fight.next_turn()
    fight.next_turn()

    # A runner is at −20 anyway, and so is a charger, who is now in a melee.
    assert fight.to_hit() == 50 - 20 - 20
    shot = fight.attack(11, runner=player_of("party"))
    assert "Hard Target" not in " ".join(heard(shot.lines, "party"))
    assert "Hard Target" in " ".join(heard(shot.lines, "enemies"))
    fight.next_round()
    assert fight.to_hit(without=["into melee"]) == 50


def test_a_pistol_in_a_melee_gains_nothing_for_range_but_scatters_as_at_point_blank():
    fight = Duel(pistol("scatter")).engaged("Kael", "Ork").spent()
    assert fight.to_hit(weapon="pistol") == 50 + 10

    fight.attack(55, 4, weapon="pistol")

    assert fight.wounds() == 4 + 3 + 3 - 3


def test_a_line_counts_in_every_way_to_attack():
    def fight():
        return Duel(gun("custom_grip"), blade("custom_grip", "reach"), talents=(talent("hit", 2),))

    assert fight().to_hit("charge") == 40 + 20 + 7
    assert fight().to_hit("suppressive_fire") == 40 - 20 + 7

    watching = fight()
    watching.act("Kael", "overwatch")
    assert watching.to_hit("fire_overwatch") == 50 + 7

    for prompt, prepare in (
        ("intercept", lambda each: each.act("Kael", "hold_action", held="attack")),
        ("opportunity_attack", lambda each: each.engaged("Kael", "Ork")),
    ):
        waiting = fight()
        prepare(waiting)
        waiting.next_turn()
        waiting.next_turn()
        waiting.act("Ork", "move", **({"engage": "Kael"} if prompt == "intercept" else {}))
        assert needed(waiting, prompt, darkness=True) == 50 + 7 - 20


def test_indirect_fire_takes_the_place_of_a_blind_attack_and_the_whole_turn():
    fight = Duel(gun("indirect_2"))
    assert fight.to_hit(blind=True) == 50 - 40
    assert fight.to_hit(blind=True, switches=["indirect"]) == 50 - 10

    fight.attack(60, switches=["indirect"])

    with pytest.raises(NotAllowed, match="no Half action left"):
        fight.act("Kael", "aim")


@pytest.mark.parametrize(
    ("word", "news"),
    [
        ("haywire_3", "Haywire (3)"),
        ("smoke_5", "Smoke (5)"),
        ("silencer", "Silencer"),
        ("fire_selector", "Fire selector"),
        ("bipod", "Bipod"),
    ],
)
def test_what_is_left_to_the_table_is_on_the_form_and_only_for_the_attackers_side(word, news):
    play, _ = preview(gifted("Quick Draw", gun(word, "cursed")), "Kael", "attack", target="Ork")

    assert f"Reminder, {news}:" in said(play)
    assert "Reminder, Quick Draw:" in said(play)
    assert "Not automated: Cursed." in said(play)
    assert heard(play.lines, "enemies") == []


@pytest.mark.parametrize(
    ("gifts", "group", "needs"),
    [
        ("", "las", 30),
        ("Weapon Training (Las)", "las", 50),
        ("Weapon Training (Plasma)", "las", 30),
        ("Weapon Training (Las, Solid Projectile)", "solid_projectile", 50),
        ("Weapon Training (Bolt); Weapon Training (SP)", "solid_projectile", 50),
        ("Weapon Training (Low-Tech)", "low_tech", 50),
    ],
)
def test_weapon_training_matters_only_where_talents_are_required(gifts, group, needs):
    assert gifted(gifts, gun(group=group), system=STRICT).to_hit() == needs
    assert gifted(gifts, gun(group=group)).to_hit() == gifted(gifts, gun(), system=STRICT).to_hit() == 50


@pytest.mark.parametrize(
    ("mode", "name", "needs"), [("burst", "Swift Attack", 40), ("full_auto", "Lightning Attack", 30)]
)
def test_swift_and_lightning_attacks_can_be_made_to_need_their_talents(mode, name, needs):
    assert Duel(blade()).to_hit(mode=mode) == gifted(name, blade(), system=STRICT).to_hit(mode=mode) == needs
    assert Duel(gun(), system=STRICT).to_hit(mode=mode) == needs
    with pytest.raises(NotAllowed, match=f"lacks the talent {name}"):
        Duel(blade(), system=STRICT).attack(mode=mode)


def test_a_specialist_skill_can_be_made_to_need_training():
    assert Duel().act("Kael", "test", 10, stat="trade").result["success"]
    assert Duel(system=STRICT).act("Kael", "test", 10, stat="logic").result["success"]
    assert Duel(system=STRICT, trade=0).act("Kael", "test", 30, stat="trade").result["success"]
    with pytest.raises(NotAllowed, match="cannot test Trade without training"):
        Duel(system=STRICT).act("Kael", "test", stat="trade")


def test_bracing_lasts_until_they_move():
    assert Duel(heavy()).to_hit() == 50
    assert "Brace" not in buttons(Duel(heavy()), "Kael")
    fight = Duel(heavy(), system=STRICT)
    assert (fight.to_hit(), "Brace" in buttons(fight, "Kael")) == (20, True)

    fight.act("Kael", "brace")
    fight.next_round()
    assert fight.to_hit() == 50

    fight.act("Kael", "move")
    assert fight.to_hit() == 20


@pytest.mark.parametrize(
    ("gifts", "weapon"), [("", heavy("suspensors")), ("Auto-stabilised", heavy()), ("", gun())]
)
def test_some_never_need_bracing(gifts, weapon):
    assert gifted(gifts, weapon, system=STRICT).to_hit() == 50


def test_initiative_takes_plain_modifiers():
    fight = Fight(DARK_HERESY, acolyte(name="Kael", talents=(talent("initiative", 2),))).start(4)

    assert fight.scene.initiative == {"Kael": 4 + 3 + 2}


def test_only_armour_of_best_make_gains_a_point():
    plate = replace(worn("plate", 4), profile={"armour": 4, "quality": "best"})
    skull = replace(plate, kind=Kind.CYBERNETIC)

    assert [DARK_HERESY.armour(Duel(each)["Kael"])["body"] for each in (plate, skull)] == [5, 4]
    assert Duel(plate, blade()).to_hit() == 50


@pytest.mark.parametrize(("agility", "equipped", "counts"), [(55, True, 35), (30, True, 30), (55, False, 55)])
def test_armour_caps_agility_while_it_is_worn(agility, equipped, counts):
    plate = replace(worn("plate", 4, equipped=equipped), profile={"armour": 4, "max_agility": 35})
    sheet = acolyte(plate, ag=agility)

    assert (DARK_HERESY.value(sheet, "ag"), DARK_HERESY.derived(sheet)["half_move"]) == (counts, counts // 10)


def test_sound_constitution_can_be_taken_again():
    sheet = acolyte(talents=talents("Sound Constitution", "Sound Constitution", "Sound Constitution (3)"))

    assert DARK_HERESY.limit(DARK_HERESY.outfit(sheet), "wounds") == 10 + 1 + 1 + 3


def test_resistance_is_offered_except_where_the_rule_counts_it_already():
    fight = gifted("Resistance (Heat)")
    play, _ = preview(fight, "Kael", "test", stat="t", using=["Resistance (Heat), to resist heat"])
    assert play.working.endswith("= 40")

    fight.given("Kael", "on fire").next_round()
    burning = fight.answer("burn", 1, 40)
    assert burning.result["can_act"]
    assert list(burning.considerations) == ["Resistance (Heat)"]
