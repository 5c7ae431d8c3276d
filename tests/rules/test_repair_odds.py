from collections import Counter
from dataclasses import asdict
from fractions import Fraction
from itertools import product

import pytest

from rules.gear import Kind, State
from rules.inquisitor import Inquisitor
from rules.repairs import Repair, RepairOdds
from tests.rules.builders import (
    DARK_HERESY,
    INQUISITOR,
    WRATH_GLORY,
    acolyte,
    agent,
    character,
    hero,
    item,
    rolled,
    talent,
)

NO_AUTOMATIC_RESULTS = Inquisitor({"automatic_results": False})


def repair(system, by, chance=15, *, skilled=False, traits=()):
    device = item("device", Kind.WEAPON, fault_chance=chance, state=State.FAULTY, traits=traits)
    return Repair(system, by, device, by.id, knows=skilled)


def odds_by_trying_every_roll(job, count, sides):
    rolls = product(range(1, sides + 1), repeat=count)
    results = Counter(job.attempt(rolled(*faces)).result["repair"] for faces in rolls)
    return {result: Fraction(results[result], sides**count) for result in ("fixed", "unchanged", "botched")}


def test_unskilled_sagacity_60_on_a_15_per_cent_item_has_the_worked_odds():
    odds = repair(INQUISITOR, agent(sg=60)).odds

    assert odds == RepairOdds(Fraction(9, 20), Fraction(1, 2), Fraction(1, 20))


@pytest.mark.parametrize(
    ("system", "by", "fixed", "botched"),
    [
        (INQUISITOR, agent(sg=10), 5, 5),
        (INQUISITOR, agent(sg=130), 95, 5),
        (NO_AUTOMATIC_RESULTS, agent(sg=10), 0, 5),
        (NO_AUTOMATIC_RESULTS, agent(sg=112), 97, 3),
        (NO_AUTOMATIC_RESULTS, agent(sg=130), 100, 0),
        (DARK_HERESY, acolyte(int=40, tech_use=30), 25, 5),
        (DARK_HERESY, acolyte(int=10), 1, 5),
        (DARK_HERESY, acolyte(int=130), 99, 1),
    ],
)
def test_only_a_failed_roll_from_96_botches(system, by, fixed, botched):
    odds = repair(system, by).odds

    assert (odds.fixed * 100, odds.botched * 100) == (fixed, botched)


@pytest.mark.parametrize(
    ("system", "stat"), [(INQUISITOR, "sg"), (NO_AUTOMATIC_RESULTS, "sg"), (DARK_HERESY, "int")]
)
@pytest.mark.parametrize("skilled", [True, False])
def test_percentile_odds_match_trying_every_roll(system, stat, skilled):
    for value, chance in product([0, 20, 60, 96, 100, 112, 150], [0, 15, 70]):
        job = repair(system, character(system, **{stat: value}), chance, skilled=skilled)

        assert asdict(job.odds) == odds_by_trying_every_roll(job, 1, 100)


@pytest.mark.parametrize("dice", [1, 2, 3, 4])
@pytest.mark.parametrize(("skilled", "chance"), [(True, 25), (False, 5), (False, 25)])
def test_pool_odds_match_trying_every_roll(dice, skilled, chance):
    job = repair(WRATH_GLORY, hero(intellect=1, tech=dice - 1), chance, skilled=skilled)

    assert asdict(job.odds) == odds_by_trying_every_roll(job, dice, 6)


@pytest.mark.parametrize(("chance", "dn"), [(0, 3), (9, 3), (10, 4), (19, 4), (20, 5), (30, 6)])
def test_an_unskilled_pool_adds_one_dn_for_each_full_ten_per_cent(chance, dn):
    assert repair(WRATH_GLORY, hero(), chance).test.dn == dn
    assert repair(WRATH_GLORY, hero(), chance, skilled=True).test.dn == 3


@pytest.mark.parametrize(
    ("skilled", "faces", "result"),
    [
        (False, (1, 6, 6), "fixed"),
        (False, (1, 6, 5), "botched"),
        (False, (2, 1, 1), "unchanged"),
        (True, (1, 6, 5), "fixed"),
        (True, (1, 1, 1), "unchanged"),
    ],
)
def test_a_pool_botches_only_on_an_unskilled_failure_with_a_wrath_1(skilled, faces, result):
    job = repair(WRATH_GLORY, hero(intellect=2, tech=1), 15, skilled=skilled)

    assert job.attempt(rolled(*faces)).result == {"repair": result}


def test_a_reliable_weapon_adds_a_die_to_its_repair():
    assert repair(WRATH_GLORY, hero(intellect=3, tech=2), traits=["reliable"]).test.dice == "6d6"


def test_a_bonus_to_repairs_helps_in_every_game():
    knack = (talent("repairs", 2),)

    assert repair(INQUISITOR, agent(sg=60, talents=knack)).test.target == 47
    assert repair(DARK_HERESY, acolyte(int=40, talents=knack)).test.target == 27
    assert repair(WRATH_GLORY, hero(intellect=3, talents=knack)).test.dice == "5d6"
