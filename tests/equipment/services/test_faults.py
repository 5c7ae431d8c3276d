import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.errors import Conflict
from equipment.models import Item
from equipment.services.faults import run_fault_test, run_fault_tests, settle_hindrance
from equipment.services.games import close_game, end_game, revise_circumstances
from equipment.services.giving import give_item
from equipment.services.items import edit_item
from equipment.services.repairs import repair_item, service_everything
from equipment.services.using import tick_used
from rules.dice import DiceNeeded
from rules.errors import NotAllowed
from rules.systems import systems
from tests.cast import Table, reloaded
from tests.scenes import blamed_on, play, play_out, refused, sheet_of, waiting


@pytest.mark.parametrize("system", systems())
@pytest.mark.parametrize(("roll", "state"), [(15, "faulty"), (16, "working")])
def test_a_roll_at_or_under_the_chance_is_a_fault(db, system, roll, state):
    table = Table.lay(system)
    boltgun = table.item(table.character(), catalogue="boltgun")
    play(table, boltgun)

    run_fault_test(table.actor(rolls=[roll]), boltgun)

    assert reloaded(boltgun).state == state


def test_only_used_working_gear_with_a_fault_chance_tests(table, kael, plasma):
    lasgun = table.item(kael, catalogue="lasgun")
    broken = table.item(kael, catalogue="boltgun", state="faulty")
    table.item(kael, catalogue="flamer")

    assert waiting(play(table, plasma, lasgun, broken)) == [plasma]


def test_an_item_tests_once_even_if_it_changes_hands(table, plasma, vex):
    play(table, plasma)
    run_fault_test(table.actor(rolls=[90]), plasma)
    give_item(table.actor(), plasma, vex)

    with refused(NotAllowed, "no fault test waiting"):
        run_fault_test(table.actor(rolls=[1]), plasma)


def test_the_gm_can_change_the_chance_for_one_copy(table, kael, plasma):
    other = table.item(kael, catalogue="plasma-pistol")
    edit_item(table.actor(), plasma, {"fault_chance": 60})

    run_fault_tests(table.actor(rolls=[50, 50]), play(table, plasma, other))

    assert [reloaded(plasma).state, reloaded(other).state] == ["faulty", "working"]


@pytest.mark.parametrize(("typed", "roll"), [("00", 100), ("07", 7), (100, 100)])
def test_a_d100_is_typed_as_it_reads(table, plasma, typed, roll):
    play(table, plasma)

    assert run_fault_test(table.actor(rolls=[typed]), plasma).result["roll"] == roll


@pytest.mark.parametrize("rolls", [[101], [0], ["x"], [5, 5]])
def test_an_impossible_or_spare_die_changes_nothing(table, plasma, rolls):
    play(table, plasma)

    with blamed_on("dice"):
        run_fault_test(table.actor(rolls=rolls), plasma)


def test_too_few_dice_save_none_of_the_tests(table, kael, plasma):
    game = play(table, plasma, table.item(kael, catalogue="boltgun"))

    with refused(DiceNeeded, "Boltgun"):
        run_fault_tests(table.actor(rolls=[1]), game)


def test_a_player_rolls_only_their_own_tests(table, plasma, mira):
    boltgun = table.item(mira, catalogue="boltgun")
    game = play(table, plasma, boltgun)

    run_fault_tests(table.actor(table.player, rolls=[90]), game)

    assert waiting(game) == [boltgun]


def test_each_side_has_its_own_switch(table, plasma, vex):
    boltgun = table.item(vex, catalogue="boltgun")

    game = play(table, plasma, boltgun, sides={table.party.id: {"fault_tests": False}})

    assert waiting(game) == [boltgun]


def test_with_tests_off_old_faults_remain(table, kael):
    boltgun = table.item(kael, catalogue="boltgun", state="faulty")

    play_out(table, recharge=True)

    assert reloaded(boltgun).state == "faulty"


def test_whoever_sat_out_tests_nothing(table, plasma, mira):
    assert waiting(play(table, plasma, roster=[mira])) == []


def test_handing_used_gear_to_someone_who_sat_out_does_not_spare_it(table, kael, plasma, mira, vex):
    game = play(table, plasma, roster=[kael])

    for holder in (mira, table.party, vex):
        give_item(table.actor(), plasma, holder)
        assert waiting(game) == [plasma]


def test_gear_that_is_ticked_after_changing_hands_still_tests(table, kael, plasma, mira):
    game = play(table, roster=[kael])
    give_item(table.actor(), plasma, mira)

    tick_used(table.actor(), [plasma])

    assert waiting(game) == [plasma]


def test_gear_that_was_mended_before_its_test_takes_none(table, kael, toolkit):
    repaired, serviced = (table.item(kael, catalogue="boltgun", state="faulty") for _ in range(2))
    game = play(table, repaired, serviced)

    repair_item(table.actor(rolls=[10]), repaired, kael)
    service_everything(table.actor(), table.party)

    assert waiting(game) == []


def test_going_back_a_step_does_not_make_mended_gear_test(table, kael, toolkit):
    boltgun = table.item(kael, catalogue="boltgun", state="faulty")
    game = play(table, fault_tests=False)
    repair_item(table.actor(rolls=[10]), boltgun, kael)

    tick_used(table.actor(), [boltgun])
    revise_circumstances(table.actor(), game, {"fault_tests": True})

    assert waiting(game) == []


@pytest.mark.parametrize("trouble", [{"state": "faulty"}, {"state": "destroyed"}, {"power_left": 0}])
def test_broken_or_flat_gear_does_nothing_but_still_weighs(table, kael, trouble):
    armour = table.item(kael, catalogue="power-armour", equipped=True)
    rules = table.campaign.rules
    assert rules.value(sheet_of(kael).sheet, "s") == 75

    edit_item(table.actor(), armour, trouble)

    after = sheet_of(kael)
    assert rules.value(after.sheet, "s") == 50
    assert not any(rules.armour(after.sheet).values())
    assert after.load.carried == armour.weight


@pytest.mark.parametrize(("verdict", "state"), [("cleared", "working"), ("fault", "faulty")])
def test_the_gm_clears_a_jam_or_makes_it_a_fault(table, kael, verdict, state):
    lasgun = table.item(kael, catalogue="lasgun", hindrances=["jammed"])
    play(table)

    settle_hindrance(table.actor(), lasgun, verdict)

    assert (reloaded(lasgun).state, reloaded(lasgun).hindrances) == (state, [])


def test_a_lost_pack_takes_its_contents_with_it(table, kael):
    pack = table.item(kael, catalogue="backpack", hindrances=["dropped"])
    table.item(kael, catalogue="rope", container=pack)
    play(table)

    settle_hindrance(table.actor(), pack, "lost")

    assert not Item.objects.exists()


def test_an_empty_weapon_needs_no_verdict(table, kael):
    lasgun = table.item(kael, catalogue="lasgun", hindrances=["out_of_ammo"])

    with refused(Conflict, "neither jammed nor dropped"):
        settle_hindrance(table.actor(), lasgun, "fault")


def test_closing_a_game_clears_what_the_gm_did_not_rule_on(table, kael):
    lasgun = table.item(kael, catalogue="lasgun", hindrances=["jammed", "dropped", "out_of_ammo"])
    game = table.game()
    end_game(table.actor(), game)

    close_game(table.actor(), game)

    assert reloaded(lasgun).hindrances == ["out_of_ammo"]


def test_rolling_more_tests_at_once_takes_no_more_queries(db):
    def queries(guns):
        table = Table.lay()
        kael = table.character()
        game = play(table, *(table.item(kael, f"Gun {number}", fault_chance=50) for number in range(guns)))
        actor = table.actor(rolls=[1, 100] * (guns // 2))
        with CaptureQueriesContext(connection) as made:
            run_fault_tests(actor, game)
        return len(made)

    assert queries(2) == queries(8)
