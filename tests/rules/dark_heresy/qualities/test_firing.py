"""Shots spent, hits scored, jams, recharging and reloading."""

from dataclasses import replace
from decimal import Decimal

import pytest

from rules.combat import turns
from rules.errors import Invalid, NotAllowed
from rules.gear import Kind
from tests.rules.builders import item
from tests.rules.dark_heresy.attacks.duel import Duel, blade, gun
from tests.rules.dark_heresy.qualities.range_day import aimed, gifted, needed, odds
from tests.rules.fights import said

SHOT = item("shot", Kind.CONSUMABLE, ammunition="shot", quantity=3)


def left(fight):
    return fight.item("gun").charges_left


@pytest.mark.parametrize(
    ("traits", "mode", "roll", "hits", "spent"),
    [
        (["storm"], "standard", 50, 2, 2),
        # Needing 40: 20 is three degrees, and 1 is five, which is all of the three shots.
        (["storm"], "burst", 20, 4, 6),
        (["storm"], "burst", 1, 6, 6),
        (["storm"], "burst", 41, 0, 6),
        # Needing 70.
        (["twin_linked"], "standard", 70, 1, 2),
        (["twin_linked"], "standard", 69, 2, 2),
        # Needing 60, 40 is three degrees.
        (["twin_linked"], "burst", 40, 3, 6),
        (["twin_linked", "storm"], "burst", 40, 2 * 2 + 1, 12),
        (["twin_linked", "storm"], "standard", 70, 2, 4),
    ],
)
def test_hits_and_ammunition(traits, mode, roll, hits, spent):
    fight = Duel(gun(*traits))

    assert (fight.attack(roll, mode=mode).result["hits"], left(fight)) == (hits, 30 - spent)


def test_a_gun_must_hold_all_that_the_attack_spends():
    fight = Duel(gun("storm", charges=5))

    for action, inputs in (("attack", {"target": "Ork"}), ("overwatch", {})):
        with pytest.raises(NotAllowed, match="has 5 left, and that takes 6"):
            fight.act("Kael", action, mode="burst", **inputs)


@pytest.mark.parametrize(
    ("weapon", "switch", "dice", "wounds", "spent"),
    [
        (gun(group="las"), None, [5], 5 + 3 - 3, 1),
        (gun(group="las"), "overcharge", [5], 5 + 3 + 1 - 3, 2),
        (gun(group="las"), "overload", [5], 5 + 3 + 2 - 3, 4),
        (gun("maximal"), None, [5], 5 + 3 - 3, 1),
        (gun("maximal"), "maximal", [5, 6], 5 + 6 + 3 - 3, 3),
    ],
)
def test_power_settings(weapon, switch, dice, wounds, spent):
    fight = Duel(weapon)

    fight.attack(50, switches=[switch] if switch else [])
    fight.answer("evade", how="take")
    fight.answer("roll_damage", *dice)

    assert (fight.wounds(), left(fight)) == (wounds, 30 - spent)


def test_only_the_switches_that_a_weapon_has_can_be_used_and_only_one_las_setting():
    with pytest.raises(Invalid, match="not one of the choices"):
        Duel(gun(group="bolt")).attack(switches=["overcharge"])
    with pytest.raises(Invalid, match="not one of the choices"):
        gifted("Eye of Vengeance", blade(), fate=1).attack(switches=["eye_of_vengeance"])
    with pytest.raises(NotAllowed, match="not both"):
        Duel(gun(group="las")).attack(switches=["overcharge", "overload"])


def test_maximal_reaches_further_widens_the_blast_and_must_recharge():
    fight = Duel(gun("maximal", "blast_1"))
    # Short range ends at half of 100 m, or of 110 m.
    assert (fight.to_hit(metres=55), fight.to_hit(metres=55, switches=["maximal"])) == (50, 60)

    assert "its blast reaches 3 m" in said(fight.attack(50, switches=["maximal"]))
    fight.next_round()

    with pytest.raises(NotAllowed, match="until round 3"):
        fight.attack()


@pytest.mark.parametrize(
    ("weapon", "inputs", "per_cent"),
    [
        (gun("reliable"), {}, 1),
        (gun("unreliable"), {}, 10),
        (gun(quality="poor"), {}, 10),
        (gun("reliable", quality="poor"), {}, 10),
        # Any roll over 50.
        (gun("unreliable", quality="poor"), {}, 50),
        (gun(quality="good"), {}, 1),
        (gun("unreliable", quality="good"), {}, 5),
        (gun("unreliable", quality="good"), {"mode": "burst"}, 7),
        (gun("unreliable", quality="best"), {}, 0),
        (gun("reliable", group="las"), {"switches": ["overload"]}, 10),
        (gun("reliable", group="las", quality="good"), {"switches": ["overload"]}, 1),
        (blade(quality="poor"), {}, 0),
    ],
)
def test_the_chance_of_a_jam(weapon, inputs, per_cent):
    assert odds(Duel(weapon), **inputs).get("To jam", 0) == per_cent


def test_a_poor_unreliable_gun_jams_on_the_narrowest_miss():
    fight = Duel(gun("unreliable", quality="poor"))

    assert fight.attack(51).result["jammed"]
    assert fight.item("gun").trouble == "jammed"


def test_recharge_fires_every_other_round_and_is_ready_for_the_next_fight():
    fight = Duel(gun("recharge"))
    fight.attack(60)
    fight.next_round()
    with pytest.raises(NotAllowed, match="cannot fire again until round 3"):
        fight.attack()

    fight.next_round()
    fight.attack(60)
    fight.run(turns.end)
    fight.start_as_listed().attack(60)

    assert left(fight) == 27


def test_a_gun_sits_out_a_round_only_if_it_has_overheated():
    fight = Duel(gun("overheats"))
    fight.attack(90)
    fight.next_round()
    fight.attack(91)
    fight.answer("overheat", 1, choice="hold")
    fight.next_round()

    with pytest.raises(NotAllowed, match="until round 4"):
        fight.attack()


@pytest.mark.parametrize(
    ("gifts", "traits", "written", "halves"),
    [
        ("", ["twin_linked"], "half", [2]),
        ("", ["twin_linked"], "full", [2, 2]),
        ("", ["quick_release"], "half", [0]),
        ("", ["quick_release"], "full", [1]),
        ("", ["quick_release"], "2_full", [2, 1]),
        ("Rapid Reload", [], "half", [0]),
        ("Rapid Reload", [], "full", [1]),
        ("Rapid Reload", [], "3_full", [2, 1]),
        ("Rapid Reload", ["quick_release"], "2_full", [1]),
        ("Rapid Reload", ["twin_linked"], "full", [2]),
    ],
)
def test_what_a_reload_takes_on_each_turn(gifts, traits, written, halves):
    fight = gifted(gifts, replace(gun(*traits, reload=written), charges_left=0), SHOT)

    for spent in halves:
        assert left(fight) == 0
        fight.act("Kael", "reload")
        assert fight.scene.recall(fight["Kael"], "halves", 0) == spent
        fight.next_round()

    assert left(fight) == 30


def test_a_free_reload_can_follow_a_full_action():
    fight = gifted("Rapid Reload", gun(reload="half"), SHOT)
    fight.attack(60, mode="called_shot")

    assert fight.act("Kael", "reload").result["reloaded"]


@pytest.mark.parametrize(
    ("mod", "weight", "shots", "metres"),
    [("Compact mod", 2, 15, 50), ("Expanded magazine", 4, 45, 100), ("Backpack supply", 4, 150, 100)],
)
def test_mods_that_change_the_gun_itself(mod, weight, shots, metres):
    fitted = Duel(replace(gun(), weight=Decimal(4)), item(mod, Kind.MOD, fitted_to="gun")).item("gun")

    assert (fitted.weight, fitted.charges, fitted.profile["range"]) == (weight, shots, metres)


@pytest.mark.parametrize(
    ("weapon", "inputs", "wounds"),
    [
        (gun("compact_mod"), {}, 9 + 3 - 1 - 3),
        (gun("scatter"), {"range": "point_blank"}, 9 + 3 + 3 - 3),
        (gun("scatter"), {"range": "short"}, 9 + 3 - 3),
        (gun("scatter"), {"range": "long"}, 9 + 3 - 3 - 3),
        (blade(quality="best"), {}, 9 + 3 + 1 - 3),
        (blade("primitive_7"), {}, 7 + 3 - 3),
        (blade("mono", primitive=7), {}, 9 + 3 - 3),
    ],
)
def test_damage_from_a_nine(weapon, inputs, wounds):
    fight = Duel(weapon).spent()

    fight.attack(35, 9, **inputs)

    assert fight.wounds() == wounds


@pytest.mark.parametrize(("roll", "extra"), [(60, []), (50, [10]), (40, [10]), (30, [10, 10])])
def test_accurate_adds_dice_by_degrees_and_they_give_no_fury(roll, extra):
    """Aimed, it needs 70."""
    fight = aimed(Duel(gun("accurate")).spent())

    shot = fight.attack(roll, 2, *extra)

    assert fight.wounds() == 2 + sum(extra) + 3 - 3
    assert "Righteous Fury:" not in said(shot)


def test_blast_written_as_a_quality_catches_others():
    fight = Duel(gun("blast_3"))

    fight.attack(50, caught=["Grot"])

    assert fight.waiting() == [("Ork", "evade"), ("Grot", "evade")]


@pytest.mark.parametrize("switches", [[], ["tox_dispenser"]])
def test_a_tox_dispenser_poisons_only_when_it_is_used(switches):
    fight = Duel(blade("tox_dispenser")).spent()
    fight.attack(35, 5, switches=switches)
    for _ in range(3):
        fight.next_turn()

    assert [needed(fight, each.action) for each in fight.prompts] == [30 - 20] * len(switches)


def test_a_bursts_further_hits_are_dealt_out_in_turn():
    fight = Duel(gun())

    # Needing 30, 10 is three degrees.
    burst = fight.attack(10, mode="full_auto", nearby=["Grot"])

    assert [(each.character, each.carried["strike"]["hits"]) for each in fight.prompts] == [
        ("Ork", 2),
        ("Grot", 1),
    ]
    assert burst.summaries[0].text == "Kael hits Ork 2 times and Grot with gun."


def test_each_hit_of_suppressive_fire_goes_to_someone_in_the_zone():
    fight = Duel(gun())

    # Needing 20, 1 is three degrees, and so two hits. Both dice pick the second in the zone.
    fight.act("Kael", "suppressive_fire", 1, 2, 2, target="Ork", zone=["Grot"])

    evading = [each for each in fight.prompts if each.action == "evade"]
    assert [(each.character, each.carried["strike"]["hits"]) for each in evading] == [("Grot", 2)]


def test_pinning_is_easier_to_shake_off_when_not_shot_at_or_in_cover():
    fight = Duel(gun())
    fight.act("Kael", "suppressive_fire", 80, target="Ork")
    fight.answer("resist_pinning", 99)

    def to_recover():
        for _ in range(3):
            fight.next_turn()
        number = needed(fight, "try_to_shake_off")
        fight.answer("try_to_shake_off", 99)
        fight.next_turn()
        return number

    assert [to_recover(), to_recover()] == [30, 60]
    fight.attack(90)
    assert to_recover() == 30
    fight.behind_sandbags().attack(90)
    assert to_recover() == 60
