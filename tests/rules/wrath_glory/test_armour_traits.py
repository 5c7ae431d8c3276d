from dataclasses import replace

import pytest

from rules.errors import NotAllowed
from rules.gear import State
from tests.rules.builders import WRATH_GLORY, hero, talents, worn
from tests.rules.fights import heard, player_of
from tests.rules.previews import preview
from tests.rules.wrath_glory.skirmish import (
    HIT,
    aimed,
    asked,
    attack,
    boxes,
    brute,
    chainsword,
    gun,
    skirmish,
    standoff,
    thug,
)


def plate(*traits, **details):
    return worn("plate", 2, traits=traits, **details)


@pytest.mark.parametrize(("equipped", "speed", "strength"), [(True, 4, 5), (False, 6, 2)])
def test_bulk_slows_and_powered_strengthens_while_worn(equipped, speed, strength):
    sheet = WRATH_GLORY.outfit(hero(plate("bulk_2", "powered_3", equipped=equipped)))

    assert (WRATH_GLORY.value(sheet, "speed"), WRATH_GLORY.value(sheet, "strength")) == (speed, strength)


def test_powered_armour_carries_a_heavy_gun():
    assert aimed(standoff(hero(gun("heavy_5"), plate("powered_3")))) == (2, 2)


@pytest.mark.parametrize(("state", "defence", "resilience"), [(State.WORKING, 4, 8), (State.FAULTY, 2, 6)])
def test_a_shield_adds_its_rating_to_defence_and_to_other_armour(state, defence, resilience):
    sheet = WRATH_GLORY.outfit(hero(worn("flak", 3), replace(plate("shield"), state=state), initiative=3))

    derived = WRATH_GLORY.derived(sheet)

    assert (derived["defence"], derived["resilience"]) == (defence, resilience)


@pytest.mark.parametrize(("traits", "wounds"), [(["invulnerable"], 1), ([], 4)])
def test_invulnerable_ignores_ap(traits, wounds):
    fight = standoff(hero(gun(damage=6, ap=-2)), brute(plate(*traits)))

    attack(fight, *HIT, extra_penetration=1)

    assert fight["Thug"].taken("wounds") == wounds


def test_a_power_field_allows_determination_against_mortal_wounds():
    fight = standoff(hero(plate("power_field")))
    fight.act("Vex", "mortal_wounds", wounds=3)

    fight.answer("determination", 6, 2)

    assert (fight["Vex"].health, asked(fight)) == ({"wounds": 1, "shock": 2}, [])


@pytest.mark.parametrize(
    ("action", "inputs"), [("run", {}), ("run", {"pace": "sprint"}), ("attack", {"sprinting": True})]
)
def test_nobody_runs_in_cumbersome_armour(action, inputs):
    with pytest.raises(NotAllowed, match="cannot run in Cumbersome armour"):
        skirmish(hero(gun("assault"), plate("cumbersome"))).act("Vex", action, **inputs)


@pytest.mark.parametrize(
    ("size", "pool"),
    [("Tiny", (2, 4)), ("Small", (2, 3)), ("Large", (3, 2)), ("Size (Huge)", (4, 2)), ("Gargantuan", (5, 2))],
)
def test_size_changes_defence_or_the_attackers_dice(size, pool):
    assert aimed(standoff(hero(gun()), thug(talents=talents(size)))) == pool


def test_the_smallest_of_several_targets_sets_the_dice():
    fight = standoff(hero(gun()), thug(talents=talents("Huge")), thug(name="Lout", talents=talents("Large")))

    assert aimed(fight, further_targets=["Lout"]) == (3, 4)


def duel():
    blade = replace(chainsword(traits=["parry"]), id="blade")
    return standoff(hero(chainsword(ap=-2), weapon_skill=2), brute(blade, plate("invulnerable", "runed")))


def test_a_defenders_lines_and_reminders_are_told_only_to_their_side():
    play = attack(duel(), 4, 4, 4, 2, runner=player_of("party"))

    assert boxes(play) == {}
    assert not [
        word for word in ("Parry", "Invulnerable", "Runed") if word in str(heard(play.lines, "party"))
    ]
    assert {
        "Thug: Defence 2 + 1 Parry = 3",
        "Thug: AP 2 − 2 Invulnerable = 0",
        "Not automated: Runed.",
    } <= set(heard(play.lines, "enemies"))


def test_the_gm_can_untick_a_defenders_lines_and_a_player_cannot_have_them_do_it():
    labels = list(boxes(preview(duel(), "Vex", "attack", target="Thug")[0]))
    by_gm, by_player = duel(), duel()

    attack(by_gm, 4, 4, 2, 2, without=labels)
    attack(by_player, 4, 6, 6, 2, without=labels, runner=player_of("party"))
    by_player.answer("shift", 1)

    assert (by_gm["Thug"].taken("wounds"), by_player["Thug"].taken("wounds")) == (4, 2)
