"""Going back in the wizard."""

import pytest

from campaign.services.campaigns import edit_campaign
from campaign.services.characters import edit_character
from campaign.services.conditions import add_condition
from campaign.undo import undo
from equipment.models import Item
from equipment.results import findings_for
from equipment.services.faults import run_fault_test, settle_hindrance
from equipment.services.games import close_game, edit_game, revise_circumstances
from equipment.services.giving import give_item
from equipment.services.items import discard_item, edit_item
from equipment.services.power import recharge_item
from equipment.services.repairs import repair_item, rule_on_item, service_everything
from equipment.services.using import tick_used
from rules.errors import NotAllowed
from tests.cast import Table, reloaded
from tests.scenes import play, play_out, refused, report_of, waiting


def state(item):
    return reloaded(item).state


def power(item):
    return reloaded(item).power_left


def set_aside(table, game):
    return [each.set_aside_because for each in findings_for(table.viewer(), game) if not each.stands]


@pytest.mark.parametrize("ground", ["roster", "switch", "tick"])
def test_a_failed_test_goes_and_returns_with_its_grounds(table, kael, flamer, vex, ground):
    game = play(table, flamer)
    run_fault_test(table.actor(rolls=[5]), flamer)
    answer = {
        "roster": lambda yes: edit_game(table.actor(), game, {"roster": [vex, kael] if yes else [vex]}),
        "switch": lambda yes: revise_circumstances(table.actor(), game, {"fault_tests": yes}),
        "tick": lambda yes: tick_used(table.actor(), [flamer] * yes, [flamer] * (not yes)),
    }[ground]

    correction = answer(False)
    assert (state(flamer), "faults" in report_of(table, game)) == ("working", False)
    assert any(line["text"].startswith("Set aside: Kael’s Flamer: rolled 5") for line in correction.working)

    answer(True)
    assert (state(flamer), waiting(game)) == ("faulty", [])
    assert report_of(table, game)["faults"] == ["Kael’s Flamer: rolled 5 against 10%: it breaks down."]


def test_undoing_a_tick_sets_its_test_aside(table, flamer):
    game = play(table)
    tick = tick_used(table.actor(), [flamer])
    run_fault_test(table.actor(rolls=[5]), flamer)

    undo(table.actor(), tick)

    assert (state(flamer), power(flamer), set_aside(table, game)) == ("working", 2, ["It was not used."])


def test_a_supply_goes_and_returns_with_the_makeshift_source(table, kael, adept):
    pistol = table.item(kael, catalogue="plasma-pistol", power_left=1)
    game = play(table, pistol, power_source=True)
    recharge_item(table.actor(), pistol, "improvised", adept)

    revise_circumstances(table.actor(), game, {"power_source": False})
    assert (power(pistol), report_of(table, game)["power"]) == (0, ["Kael’s Plasma pistol: out of power."])

    revise_circumstances(table.actor(), game, {"power_source": True})
    assert power(pistol) == 2


def test_a_supply_comes_after_the_drain_whichever_was_entered_first(table, kael, adept):
    pistol = table.item(kael, catalogue="plasma-pistol", power_left=1)
    game = play(table, power_source=True)
    recharge_item(table.actor(), pistol, "improvised", adept)

    tick_used(table.actor(), [pistol])

    assert report_of(table, game)["power"] == [
        "Kael’s Plasma pistol: power for 2 of 3 games, from a makeshift supply."
    ]


def test_a_mistyped_die_is_undone_alone_after_a_change_of_circumstances(table, flamer, plasma):
    game = play(table, flamer, plasma)
    mistyped = run_fault_test(table.actor(rolls=[5]), flamer)
    run_fault_test(table.actor(rolls=[20]), plasma)
    revise_circumstances(table.actor(), game, {"recharge": True})

    undo(table.actor(), mistyped)

    assert (waiting(game), state(flamer), power(flamer), state(plasma)) == ([flamer], "working", 2, "faulty")


@pytest.mark.parametrize("mistake", ["die", "edit"])
def test_an_attempt_on_a_fault_that_is_undone_comes_back(table, kael, flamer, toolkit, mistake):
    boltgun = table.item(kael, catalogue="boltgun", state="faulty")
    game = play(table, flamer)
    if mistake == "die":
        fault = run_fault_test(table.actor(rolls=[5]), flamer)
    else:
        fault = edit_item(table.actor(), flamer, {"state": "faulty"})
    repair_item(table.actor(rolls=[90]), flamer, kael)

    undo(table.actor(), fault)
    assert "repairs" not in report_of(table, game)
    repair_item(table.actor(rolls=[10]), boltgun, kael)

    assert (state(flamer), state(boltgun)) == ("working", "working")


def test_switching_back_and_forth_buys_no_second_attempt(table, kael, flamer, toolkit):
    boltgun = table.item(kael, catalogue="boltgun", state="faulty")
    game = play(table, flamer)
    run_fault_test(table.actor(rolls=[5]), flamer)
    repair_item(table.actor(rolls=[10]), flamer, kael)
    tick_used(table.actor(), [], [flamer])
    repair_item(table.actor(rolls=[10]), boltgun, kael)

    tick_used(table.actor(), [flamer])

    assert (state(flamer), state(boltgun)) == ("working", "faulty")
    assert set_aside(table, game) == ["Kael has used their one attempt."]


def test_a_side_that_joins_the_roster_late_gets_no_second_attempt(table, kael, vex, toolkit):
    boltgun = table.item(kael, catalogue="boltgun", state="faulty")
    game = play(table, roster=[vex])
    repair_item(table.actor(rolls=[90]), boltgun, kael)

    edit_game(table.actor(), game, {"roster": [kael, vex]})

    with refused(NotAllowed, "already tried"):
        repair_item(table.actor(rolls=[10]), boltgun, kael)


def test_gear_is_the_own_of_whoever_held_it_at_the_end_even_on_a_late_roster(table, kael, mira, adept, vex):
    boltgun = table.item(mira, catalogue="boltgun")
    play_out(table)
    give_item(table.actor(), boltgun, kael)
    game = play(table, roster=[vex])
    give_item(table.actor(), boltgun, adept)

    edit_game(table.actor(), game, {"roster": [kael, vex]})
    assert reloaded(boltgun).keeper == kael

    edit_game(table.actor(), game, {"roster": [vex]})
    assert reloaded(boltgun).keeper == mira


def test_a_botch_that_was_set_aside_is_not_rolled_again_after_filing(table, kael, toolkit):
    boltgun = table.item(kael, catalogue="boltgun", state="faulty")
    game = play(table)
    repair_item(table.actor(rolls=[98]), boltgun, kael)
    revise_circumstances(table.actor(), game, {"time_for_repairs": False})
    close_game(table.actor(), game)
    revise_circumstances(table.actor(), game, {"time_for_repairs": True})
    assert state(boltgun) == "faulty"

    assert repair_item(table.actor(), boltgun, kael).dice == []
    assert state(boltgun) == "botched"


def test_a_ruling_reads_the_same_die_again(table, kael, toolkit):
    boltgun = table.item(kael, catalogue="boltgun", state="faulty")
    game = play(table)
    repair_item(table.actor(rolls=[55]), boltgun, kael)

    rule_on_item(table.actor(), boltgun, kael, True)

    assert state(boltgun) == "working"
    assert report_of(table, game)["repairs"] == ["Kael on their Boltgun: Sagacity 60; rolled 55: fixed."]


def test_a_pool_is_read_again_against_its_new_dn(db):
    table = Table.lay("wrath_glory")
    adept = table.character(stats={"intellect": 2, "tech": 1})
    boltgun = table.item(adept, catalogue="boltgun", state="faulty")
    play(table, tools_at_hand=True)
    repair_item(table.actor(rolls=[4, 6, 2]), boltgun, adept)
    assert state(boltgun) == "faulty"

    edit_character(table.actor(), adept, {"maintenance_skill": "skilled"})

    assert state(boltgun) == "working"


def test_what_befalls_a_repairer_afterwards_does_not_change_their_roll(table, kael, toolkit):
    boltgun = table.item(kael, catalogue="boltgun", state="faulty")
    play(table)
    repair_item(table.actor(rolls=[45]), boltgun, kael)

    add_condition(table.actor(), kael, {"name": "drunk", "modifiers": [{"target": "sg", "amount": -30}]})
    edit_character(table.actor(), kael, {"stats": {"sg": 50}})

    assert state(boltgun) == "working"


def test_a_corrected_fault_chance_reads_the_same_die_again(table, flamer):
    play(table, flamer)
    run_fault_test(table.actor(rolls=[30]), flamer)

    edit_item(table.actor(), flamer, {"fault_chance": 30})

    assert state(flamer) == "faulty"


@pytest.mark.parametrize(
    ("left", "figures", "after_the_game"),
    [(3, [1, 3], 2), (3, [30, 3], 2), (2, [1, 3], 1), (1, [1, 3], 0), (3, [4], 3), (3, [2], 1)],
)
def test_a_corrected_power_lasts_drains_from_the_right_figure(table, kael, left, figures, after_the_game):
    pistol = table.item(kael, catalogue="plasma-pistol", power_left=left)
    play(table, pistol)

    for lasts in figures:
        edit_item(table.actor(), pistol, {"power_lasts": lasts})

    assert power(pistol) == after_the_game


def test_a_corrected_setting_settles_power_again(table, flamer):
    play(table)

    edit_campaign(table.actor(), {"settings": {"power_drain": "every_game"}})

    assert power(flamer) == 1


def test_what_the_gm_sets_by_hand_stands_until_it_is_undone(table, flamer):
    game = play(table, flamer)
    run_fault_test(table.actor(rolls=[5]), flamer)
    by_hand = edit_item(table.actor(), flamer, {"state": "working", "power_left": 0})

    for tests in (False, True):
        revise_circumstances(table.actor(), game, {"fault_tests": tests})
        assert (state(flamer), power(flamer)) == ("working", 0)
    assert report_of(table, game)["repairs"] == ["Kael’s Flamer is set to working by hand."]

    undo(table.actor(), by_hand)
    assert (state(flamer), power(flamer)) == ("faulty", 1)


def test_a_jam_that_becomes_a_fault_takes_the_place_of_the_test(table, kael):
    boltgun = table.item(kael, catalogue="boltgun", hindrances=["jammed"])
    game = play(table, boltgun)
    run_fault_test(table.actor(rolls=[90]), boltgun)

    settle_hindrance(table.actor(), boltgun, "fault")

    assert report_of(table, game)["faults"] == ["Kael’s Boltgun turns out to be faulty."]


def test_servicing_a_fault_that_was_never_there_is_not_reported(table, flamer):
    game = play(table, flamer)
    run_fault_test(table.actor(rolls=[5]), flamer)
    service_everything(table.actor(), table.party)

    tick_used(table.actor(), [], [flamer])

    assert report_of(table, game).keys() == {"circumstances"}


def test_throwing_an_item_away_in_the_wizard_gives_no_attempt_back(table, kael, toolkit):
    first, second = (table.item(kael, catalogue="boltgun", state="faulty") for _ in range(2))
    game = play(table)
    repair_item(table.actor(rolls=[98]), first, kael)

    discard_item(table.actor(), first)

    assert "rolled 98" in report_of(table, game)["repairs"][0]
    with refused(NotAllowed, "used their one attempt"):
        repair_item(table.actor(rolls=[10]), second, kael)


def test_gear_that_was_flat_all_game_tests_only_if_the_gm_insists(table, kael):
    auspex = table.item(kael, catalogue="auspex", power_left=0)
    game = play(table, auspex, recharge=True)
    assert waiting(game) == []
    with refused(NotAllowed, "out of power all game"):
        run_fault_test(table.actor(rolls=[1]), auspex)

    run_fault_test(table.actor(rolls=[1], override=True), auspex)
    assert state(auspex) == "faulty"

    tick_used(table.actor(), [], [auspex])
    assert state(auspex) == "working"


def test_gear_that_the_game_itself_ran_flat_still_tests(table, kael):
    auspex = table.item(kael, catalogue="auspex", power_left=1)

    assert waiting(play(table, auspex)) == [auspex]


def test_loot_from_an_enemy_who_was_only_on_paper_is_tested_and_drained(table, kael):
    cultist = table.character("Cultist", side=table.rivals, throwaway=True)
    table.item(cultist, catalogue="flamer")
    game = play(table, roster=[kael])
    give_item(table.actor(), flamer := Item.objects.get(), table.party)

    tick_used(table.actor(), [flamer])

    assert (waiting(game), power(flamer)) == ([flamer], 1)
