import pytest

from campaign.errors import Conflict
from equipment.services.games import close_game, edit_game, revise_circumstances
from equipment.services.giving import give_item
from equipment.services.items import edit_item
from equipment.services.power import recharge_item
from equipment.services.using import tick_used
from rules.errors import NotAllowed
from rules.systems import systems
from tests.cast import Table, reloaded
from tests.scenes import play, play_out, refused, waiting


def power(item):
    return reloaded(item).power_left


@pytest.fixture
def adept(table):
    return table.character("Adept", maintenance_skill="skilled")


@pytest.mark.parametrize("system", systems())
def test_used_gear_loses_a_point_each_game_down_to_none(db, system):
    table = Table.lay(system)
    flamer = table.item(table.character(), catalogue="flamer")
    left = []

    for _ in range(3):
        play_out(table, flamer)
        left.append(power(flamer))

    assert left == [1, 0, 0]


def test_unused_gear_keeps_its_power(table, plasma):
    play(table)

    assert power(plasma) == 3


def test_facilities_restore_everything_on_the_side(table, kael, vex):
    carried, stashed, theirs = (
        table.item(holder, catalogue="plasma-pistol", power_left=1) for holder in (kael, table.party, vex)
    )

    play(table, carried, sides={table.party.id: {"recharge": True}})

    assert [power(carried), power(stashed), power(theirs)] == [3, 3, 1]


class TestDrainingAfterEveryGame:
    @pytest.fixture
    def table(self, db):
        return Table.lay(power_drain="every_game")

    def test_it_drains_what_was_carried_into_the_game(self, table, kael, plasma, mira):
        sat_out, stashed = (table.item(each, catalogue="plasma-pistol") for each in (mira, table.party))

        play(table, roster=[kael])

        assert [power(plasma), power(sat_out), power(stashed)] == [2, 3, 3]

    def test_passing_gear_around_afterwards_changes_nothing(self, table, kael, plasma):
        stashed = table.item(table.party, catalogue="plasma-pistol")
        play(table)
        found = table.item(kael, catalogue="plasma-pistol")

        give_item(table.actor(), plasma, table.party)
        give_item(table.actor(), stashed, kael)

        assert [power(plasma), power(stashed), power(found)] == [2, 3, 3]


def test_changing_ones_mind_about_facilities_spends_one_point_in_all(table, kael):
    sword = table.item(kael, catalogue="power-sword", power_left=2)
    game = play(table, sword)
    left = []

    for recharge in (False, True, False, False):
        revise_circumstances(table.actor(), game, {"recharge": recharge})
        left.append(power(sword))

    assert left == [1, 4, 1, 1]


def test_ticking_and_unticking_spends_one_point_in_all(table, plasma):
    play(table)
    left = []

    for used, unused in (([plasma], []), ([plasma], []), ([], [plasma]), ([plasma], [])):
        tick_used(table.actor(), used, unused)
        left.append(power(plasma))

    assert left == [2, 2, 3, 2]


def test_taking_someone_off_the_roster_gives_their_power_back(table, kael, plasma, mira):
    game = play(table, plasma)

    edit_game(table.actor(), game, {"roster": [mira]})
    assert (power(plasma), waiting(game)) == (3, [])

    edit_game(table.actor(), game, {"roster": [kael, mira]})
    assert (power(plasma), waiting(game)) == (2, [plasma])


def test_a_roster_corrected_at_the_last_step_is_settled_too(table, plasma, mira):
    game = play(table, plasma)

    close_game(table.actor(), game, {"roster": [mira]})

    assert power(plasma) == 3


def test_passing_used_gear_around_spends_one_point_in_all(table, kael, plasma, mira, vex):
    play(table, plasma, roster=[kael])

    for holder in (mira, table.party, vex, kael):
        give_item(table.actor(), plasma, holder)
        assert power(plasma) == 2


def test_loot_is_not_recharged_at_the_base_of_the_side_that_lost_it(table, kael, vex):
    loot = table.item(vex, catalogue="plasma-pistol", power_left=2)
    game = play(table, loot, sides={table.rivals.id: {"recharge": True, "fault_tests": False}})

    give_item(table.actor(), loot, kael)

    assert (power(loot), waiting(game)) == (1, [loot])


def test_going_back_a_step_keeps_an_improvised_supply(table, kael, adept):
    sword = table.item(kael, catalogue="power-sword", power_left=1)
    play(table, sword, power_source=True)
    recharge_item(table.actor(), sword, "improvised", adept)

    tick_used(table.actor(), [], [sword])

    assert power(sword) == 2


def test_going_back_never_restores_more_than_the_item_now_holds(table, plasma):
    play(table, plasma)
    edit_item(table.actor(), plasma, {"power_lasts": 1})

    tick_used(table.actor(), [], [plasma])

    assert power(plasma) == 1


def test_power_stands_once_the_report_is_filed(table, plasma):
    game = play_out(table, plasma)

    revise_circumstances(table.actor(), game, {"recharge": True})
    assert power(plasma) == 2

    recharge_item(table.actor(table.player), plasma, "facilities")
    assert power(plasma) == 3


@pytest.mark.parametrize(("lasts", "left", "after"), [(3, 0, 2), (4, 1, 2), (6, 5, 5), (1, 0, 1)])
def test_a_makeshift_supply_brings_it_to_half_and_does_not_stack(table, kael, adept, lasts, left, after):
    device = table.item(kael, "Device", power_lasts=lasts, power_left=left)
    play(table, power_source=True)

    for _ in range(2):
        recharge_item(table.actor(), device, "improvised", adept)
        assert power(device) == after


def test_improvising_takes_a_source_and_skill(table, kael, plasma, adept):
    game = play(table, plasma)
    with refused(NotAllowed, "No makeshift power source"):
        recharge_item(table.actor(), plasma, "improvised", adept)

    revise_circumstances(table.actor(), game, {"power_source": True})
    with refused(NotAllowed, "lacks the skill"):
        recharge_item(table.actor(), plasma, "improvised", kael)


def test_recharging_takes_facilities_or_the_gms_word(table, plasma):
    play(table, plasma)
    with refused(NotAllowed, "No recharging facilities"):
        recharge_item(table.actor(), plasma, "facilities")

    recharge_item(table.actor(override=True), plasma, "facilities")

    assert power(plasma) == 3


def test_no_override_recharges_what_has_no_counter(table, toolkit):
    with refused(Conflict, "no power counter"):
        recharge_item(table.actor(), toolkit, "facilities")
