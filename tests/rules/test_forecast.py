from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from rules.applying import changed_gear
from rules.dice import Dice
from rules.faults import fault_test, must_test
from rules.forecast import Circumstances, Forecaster, Prospect, chance_of_none
from rules.gear import Kind, State
from rules.inquisitor import Inquisitor
from rules.power import change_after_game, power_after
from rules.repairs import Attempt, Repair
from rules.sheet import MaintenanceSkill
from tests.rules.builders import EVERY_GAME, INQUISITOR, agent, character, game_name, item

PRIEST = agent(name="Priest", sg=80, maintenance_skill=MaintenanceSkill.SKILLED)
SOLDIER = agent(name="Soldier", sg=40, maintenance_skill=MaintenanceSkill.OWN_KIT)
SCUM = agent(name="Scum", sg=60)


def gun(fault_chance=25, name="gun", **details):
    return item(name, Kind.WEAPON, fault_chance=fault_chance, **details)


def outlooks(owned, crew=(), games=4, system=INQUISITOR, today=None, pending=False, **switches):
    """`owned` is pairs of an item and its owner's name."""
    prospects = [
        Prospect(gear, owner, [Repair(system, by, gear, owner) for by in crew], pending)
        for gear, owner in owned
    ]
    return Forecaster(system, Circumstances(**switches), today, games).outlooks(prospects)


def usable(gear, owner="Scum", crew=(), **options):
    return [str(each) for each in outlooks([(gear, owner)], crew, **options)[0].usable]


def test_with_nobody_to_mend_it_each_game_takes_its_toll():
    assert usable(gun()) == ["1", "3/4", "9/16", "27/64"]


def test_nothing_breaks_with_the_tests_off():
    assert usable(gun(), fault_tests=False) == ["1"] * 4


def test_a_skilled_owner_mends_it_four_times_in_five():
    # Broken after the second game: the 1/20 that already was, and a quarter of the rest.
    still_broken = (Fraction(1, 20) + Fraction(19, 80)) / 5

    assert usable(gun(), "Priest", [PRIEST], games=3) == ["1", "19/20", str(1 - still_broken)]


def test_what_the_unskilled_botch_stays_botched():
    fixed, unchanged = Fraction(9, 20), Fraction(1, 2)

    chances = usable(gun(15, state=State.FAULTY), crew=[SCUM], games=3, fault_tests=False)

    assert chances == ["0", str(fixed), str(fixed + unchanged * fixed)]


def test_no_time_means_no_repairs():
    assert usable(gun(), "Priest", [PRIEST], games=2, time_for_repairs=False) == ["1", "3/4"]


@pytest.mark.parametrize(
    ("switches", "chances", "flat_from"),
    [({}, [1, 1, 0, 0], 3), ({"recharge": True}, [1] * 4, None), ({"power_source": True}, [1] * 4, None)],
)
def test_power_runs_out_unless_it_is_topped_up(switches, chances, flat_from):
    [outlook] = outlooks([(gun(0, power_lasts=2), "Priest")], [PRIEST], **switches)

    assert (list(outlook.usable), outlook.flat_from) == (chances, flat_from)


def test_a_makeshift_source_is_no_use_to_the_unskilled():
    assert usable(gun(0, power_lasts=1), crew=[SCUM], games=2, power_source=True) == ["1", "0"]


@pytest.mark.parametrize(("drain", "second_game"), [("when_used", "4/5"), ("every_game", "0")])
def test_broken_gear_keeps_its_power_unless_every_game_drains_it(drain, second_game):
    broken, system = gun(0, state=State.FAULTY, power_lasts=1), Inquisitor({"power_drain": drain})

    assert usable(broken, "Priest", [PRIEST], games=2, system=system) == ["0", second_game]


def test_a_test_and_a_repair_that_are_still_to_come_count_before_the_first_game():
    assert usable(gun(), "Priest", [PRIEST], games=1, today=Circumstances(), pending=True) == ["19/20"]


def test_one_attempt_goes_to_one_item_and_first_to_what_its_owner_cannot_mend():
    owned = [(gun(30), "Soldier"), (gun(10, "pistol"), "Scum"), (item("auspex", fault_chance=20), "Scum")]

    found = outlooks(owned, [SOLDIER, PRIEST, SCUM])

    assert [each.repair.by.name for each in found] == ["Soldier", "Priest", "Scum"]


def test_being_unarmed_takes_every_weapon_failing():
    found = outlooks([(gun(25), "Scum"), (gun(10, "pistol"), "Scum")], games=2)

    assert chance_of_none(found, 2) == (0, Fraction(1, 40))


def after_a_game(system, dice, gear, plan, attempts):
    """Through the rules that the wizard runs, which must allow every repair that is made."""
    gear = replace(gear, used=gear.usable)
    if gear.power_lasts:
        change = change_after_game(system.settings, in_play=True, used=gear.used, facilities=False)
        gear = replace(gear, power_left=power_after(change, gear.power_left, gear.power_lasts))
    for effect in fault_test(gear, dice).effects if must_test(gear) else ():
        gear = changed_gear(gear, effect)
    if plan and (gear.state == State.FAULTY or (gear.broken and plan.skilled)):
        repair = Repair(system, plan.by, gear, plan.keeper, tuple(attempts.get(plan.by.id, ())))
        assert repair.objections == []
        attempts.setdefault(plan.by.id, []).append(Attempt(gear.id, plan.keeper, repair.costs_attempt))
        for effect in repair.attempt(dice).effects:
            gear = changed_gear(gear, effect)
    return gear


@pytest.mark.parametrize("system", EVERY_GAME, ids=game_name)
def test_it_agrees_with_a_simulation_through_the_real_rules(system):
    trials, games, dice = 1500, 5, Dice(source=Random(1))
    crew = [character(system, name=skill, maintenance_skill=skill) for skill in MaintenanceSkill]
    owned = [
        (gun(25, "plasma", power_lasts=3), "own_kit"),
        (gun(30, "cannon"), "unskilled"),
        (gun(15, "bolter", state=State.BOTCHED), "skilled"),
        (item("field", fault_chance=15, power_lasts=2), "own_kit"),
        (item("auspex", fault_chance=20), "unskilled"),
        (item("vox", fault_chance=10), "unskilled"),
    ]
    foreseen = outlooks(owned, crew, games, system)
    worked = [[0] * games for _ in owned]

    for _ in range(trials):
        kit = [gear for gear, _ in owned]
        for game in range(games):
            attempts = {}
            for place, gear in enumerate(kit):
                worked[place][game] += gear.usable
                kit[place] = after_a_game(system, dice, gear, foreseen[place].repair, attempts)

    for outlook, counts in zip(foreseen, worked, strict=True):
        # 0.04 is three standard errors at the widest.
        assert [each / trials for each in counts] == pytest.approx(list(map(float, outlook.usable)), abs=0.04)
