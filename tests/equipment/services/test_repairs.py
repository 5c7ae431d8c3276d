from fractions import Fraction

import pytest

from campaign.services.characters import edit_character
from equipment.services.games import revise_circumstances
from equipment.services.giving import give_item
from equipment.services.items import discard_item, edit_item
from equipment.services.repairs import repair_item, rule_on_item, service_everything
from equipment.workshop import Workshop
from rules.errors import NotAllowed
from rules.repairs import RepairOdds
from tests.cast import Table, reloaded
from tests.scenes import play, play_out, refused

pytestmark = pytest.mark.usefixtures("toolkit")

PASSES, FAILS = 10, 90


@pytest.fixture
def adept(table):
    return table.character("Adept", maintenance_skill="skilled", stats={"sg": 60})


@pytest.fixture
def soldier(table):
    return table.character("Soldier", maintenance_skill="own_kit", stats={"sg": 60})


def faulty(table, holder, catalogue="boltgun", state="faulty"):
    """A boltgun has a fault chance of 15%."""
    return table.item(holder, catalogue=catalogue, state=state)


def repair(table, item, by, *rolls):
    repair_item(table.actor(rolls=rolls), item, by)
    return reloaded(item).state


@pytest.mark.parametrize(("system", "stat"), [("inquisitor", "sg"), ("dark_heresy", "int")])
@pytest.mark.parametrize(
    ("roll", "state"), [(45, "working"), (46, "faulty"), (95, "faulty"), (96, "botched")]
)
def test_the_unskilled_take_the_fault_chance_as_a_penalty(system, stat, roll, state):
    table = Table.lay(system)
    by = table.character(stats={stat: 60})
    table.item(by, catalogue="toolkit")

    assert repair(table, faulty(table, by), by, roll) == state


@pytest.mark.parametrize(
    ("skill", "rolls", "state"),
    [
        ("skilled", [4, 6, 2], "working"),
        ("skilled", [1, 6, 2], "faulty"),
        ("unskilled", [4, 6, 2], "faulty"),
        ("unskilled", [4, 6, 4], "working"),
        ("unskilled", [1, 6, 4], "botched"),
        ("unskilled", [1, 6, 6], "working"),
    ],
)
def test_wrath_and_glory_rolls_tech_against_dn_3_and_1_more_for_each_full_ten_per_cent(skill, rolls, state):
    table = Table.lay("wrath_glory")
    by = table.character(maintenance_skill=skill, stats={"intellect": 2, "tech": 1})
    table.item(by, catalogue="toolkit")

    assert repair(table, faulty(table, by), by, *rolls) == state


def test_the_options_come_best_first_with_exact_odds(table, kael, adept):
    options = Workshop(table.viewer(), [table.party.id]).options(faulty(table, kael))

    assert [(option.by.name, option.odds) for option in options] == [
        ("Adept", RepairOdds(Fraction(3, 5), Fraction(2, 5), Fraction(0))),
        ("Kael", RepairOdds(Fraction(9, 20), Fraction(1, 2), Fraction(1, 20))),
    ]


def test_the_skilled_test_all_their_own_gear_and_one_companions_item(table, adept, kael, mira):
    assert repair(table, faulty(table, kael), adept, 100) == "faulty"
    assert [repair(table, faulty(table, adept, "auspex"), adept, 60) for _ in range(2)] == ["working"] * 2

    second = faulty(table, mira)
    with refused(NotAllowed, "used their one attempt"):
        repair(table, second, adept, PASSES)


def test_a_setting_gives_the_skilled_one_attempt_for_each_companion():
    table = Table.lay(skilled_attempts="each_companion")
    adept, kael, mira = table.character("Adept", maintenance_skill="skilled"), *map(table.character, "KM")
    table.item(adept, catalogue="toolkit")
    first, second, hers = faulty(table, kael), faulty(table, kael), faulty(table, mira)

    assert [repair(table, item, adept, PASSES) for item in (first, hers)] == ["working"] * 2
    with refused(NotAllowed, "that companion's gear"):
        repair(table, second, adept, PASSES)


def test_the_unskilled_have_one_attempt_even_if_they_throw_the_item_away(table, kael):
    first, second = faulty(table, kael), faulty(table, kael)
    repair(table, first, kael, FAILS)
    discard_item(table.actor(), first)

    with refused(NotAllowed, "used their one attempt"):
        repair(table, second, kael, PASSES)


def test_own_kit_covers_only_ones_own_weapons_and_armour(table, soldier, kael):
    for slug in ("boltgun", "power-armour"):
        assert repair(table, faulty(table, soldier, slug), soldier, 60) == "working"
    assert repair(table, faulty(table, soldier, "refractor-field"), soldier, 46) == "faulty"

    companions = faulty(table, kael)
    with refused(NotAllowed, "used their one attempt"):
        repair(table, companions, soldier, PASSES)


def test_a_botch_needs_skill_and_a_pass(table, kael, adept, soldier):
    boltgun = faulty(table, soldier, state="botched")

    with refused(NotAllowed, "needs skill"):
        repair(table, boltgun, kael, PASSES)
    assert repair(table, boltgun, adept, FAILS) == "botched"
    assert repair(table, boltgun, soldier, PASSES) == "working"


@pytest.mark.parametrize(("state", "reason"), [("destroyed", "beyond repair"), ("working", "not broken")])
def test_only_what_is_broken_can_be_repaired(table, adept, state, reason):
    boltgun = faulty(table, adept, state=state)

    with refused(NotAllowed, reason):
        repair(table, boltgun, adept, PASSES)


def test_nobody_tries_the_same_item_twice_but_someone_else_may(table, adept, kael):
    boltgun = faulty(table, adept)
    repair(table, boltgun, adept, FAILS)

    with refused(NotAllowed, "already tried"):
        repair(table, boltgun, adept, PASSES)
    assert repair(table, boltgun, kael, PASSES) == "working"


def test_passing_gear_around_buys_no_attempts_until_another_game_has_ended(table, adept, kael):
    gifts = [faulty(table, kael) for _ in range(3)]
    play_out(table)
    for gift in gifts:
        give_item(table.actor(), gift, adept)
    repair(table, gifts[0], adept, FAILS)
    with refused(NotAllowed, "used their one attempt"):
        repair(table, gifts[1], adept, PASSES)

    play_out(table)

    assert [repair(table, gift, adept, PASSES) for gift in gifts] == ["working"] * 3


def test_attempts_renew_only_with_a_game_that_the_side_took_part_in(table, kael, mira, vex):
    boltgun = faulty(table, kael)
    play_out(table)
    repair(table, boltgun, kael, FAILS)

    play_out(table, roster=[vex])
    with refused(NotAllowed, "already tried"):
        repair(table, boltgun, kael, PASSES)

    play_out(table, roster=[mira])
    assert repair(table, boltgun, kael, PASSES) == "working"


def test_repairs_stop_when_the_next_game_starts(table, kael):
    boltgun = faulty(table, kael)
    table.game()

    with refused(NotAllowed, "being played"):
        repair(table, boltgun, kael, PASSES)


@pytest.mark.parametrize("status", ["dead", "captured", "retired"])
def test_only_the_active_repair(table, kael, status):
    boltgun = faulty(table, kael)
    edit_character(table.actor(), kael, {"status": status})

    with refused(NotAllowed, status):
        repair(table, boltgun, kael, PASSES)


def test_nobody_repairs_for_another_side_unless_the_gm_says_so(table, kael, vex):
    boltgun = faulty(table, vex)
    with refused(NotAllowed, "another side"):
        repair(table, boltgun, kael, PASSES)

    repair_item(table.actor(rolls=[PASSES], override=True), boltgun, kael)

    assert reloaded(boltgun).state == "working"


def test_repairs_need_a_usable_toolkit_on_the_side_or_the_gms_word(table, kael, toolkit, vex):
    boltgun = faulty(table, kael)
    edit_item(table.actor(), toolkit, {"state": "faulty"})
    for holder in (vex, table.character("Captive", status="captured"), table.character("Spy", hidden=True)):
        table.item(holder, catalogue="toolkit")
    game = play(table)
    with refused(NotAllowed, "no usable toolkit"):
        repair(table, boltgun, kael, PASSES)

    revise_circumstances(table.actor(), game, {"tools_at_hand": True})

    assert repair(table, boltgun, kael, PASSES) == "working"


def test_the_gm_can_say_that_there_is_no_time(table, kael):
    boltgun = faulty(table, kael)
    play(table, time_for_repairs=False)

    with refused(NotAllowed, "no time"):
        repair(table, boltgun, kael, PASSES)


@pytest.mark.parametrize(
    ("skill", "rulings", "state"),
    [("unskilled", [True], "working"), ("skilled", [False], "faulty"), ("skilled", [False, None], "working")],
)
def test_the_gm_can_rule_on_who_knows_an_item(table, skill, rulings, state):
    by = table.character(maintenance_skill=skill, stats={"sg": 60})
    boltgun = faulty(table, by)
    for knows in rulings:
        rule_on_item(table.actor(), boltgun, by, knows)

    assert repair(table, boltgun, by, 60) == state


def test_servicing_mends_one_sides_faults_and_botches_but_not_its_wrecks(table, kael, vex):
    gear = [faulty(table, kael, state=state) for state in ("faulty", "botched", "destroyed")]
    gear.append(faulty(table, vex))

    service_everything(table.actor(), table.party)

    assert [reloaded(item).state for item in gear] == ["working", "working", "destroyed", "faulty"]
