import pytest

from campaign.models import Entry
from equipment.services.games import close_game, edit_game, end_game
from equipment.services.giving import give_item
from equipment.services.health import deal_damage
from equipment.services.items import discard_item, edit_item
from equipment.services.using import use_item
from tests.cast import Table, reloaded
from tests.scenes import play
from tests.visitor import GAMES, Visitor, nothing_changes


def twice(send):
    """A double click, or a reload: both are answered, and one entry is logged."""
    before = Entry.objects.count()
    assert send().status == 200
    with nothing_changes():
        again = send()
    assert (again.status, Entry.objects.count()) == (200, before + 1)
    return again


@pytest.mark.django_db
@pytest.mark.parametrize("system", GAMES)
def test_repeating_every_step_gives_one_set_of_rolls_one_point_of_power_and_one_entry(system):
    table = Table.lay(system)
    kael, gm = table.character(maintenance_skill="skilled"), Visitor(table.gm)
    table.item(kael, catalogue="toolkit")
    relic = table.item(kael, "Relic", fault_chance=100, power_lasts=3)
    game = table.game()

    twice(gm.visit("wizard", game).submit)
    used = gm.visit("wizard-used", game)
    twice(lambda: used.submit(used=[relic.id]))
    twice(lambda: gm.press("fault-tests", game, roll="app", key="page"))
    twice(lambda: gm.press("repair", relic, by=kael.id, roll="app", key="page"))
    recovery = gm.visit("wizard-recovery", game)
    twice(lambda: recovery.submit({table.party.id: "5"}))
    closing = gm.visit("wizard-report", game)
    report = twice(lambda: closing.submit(notes="A close thing.")).onward()

    assert (reloaded(relic).power_left, reloaded(kael).experience) == (2, 5)
    assert sum(len(entry.dice) for entry in Entry.objects.all()) == 2
    assert "A close thing." in report.text


def test_going_back_changes_nothing_until_a_switch_does(table, plasma):
    circumstances = Visitor(table.gm).visit("wizard-circumstances", play(table, plasma))

    with nothing_changes():
        circumstances.save()
    assert reloaded(plasma).power_left == 2
    circumstances.save({f"{table.party.id}-recharge": "on"})
    assert reloaded(plasma).power_left == 3


def test_back_at_base_is_one_tap(table, plasma):
    game = table.game()
    use_item(table.actor(), plasma)
    circumstances = Visitor(table.gm).visit("wizard", game)

    twice(lambda: circumstances.submit(at_base="1"))

    assert (reloaded(game).status, reloaded(plasma).power_left) == ("closed", 3)


def test_a_tick_made_meanwhile_on_a_phone_is_not_taken_back(table, plasma):
    game = play(table)
    laptop = Visitor(table.gm).visit("wizard-used", game)
    Visitor(table.player).visit("wizard-used", game).save(used=[plasma.id])

    laptop.save()

    assert reloaded(plasma).used


@pytest.mark.parametrize(("box", "typed"), [("injury", "-1"), ("injury", "9" * 30), ("experience", "9" * 30)])
def test_an_impossible_recovery_is_marked_beside_its_box(table, kael, box, typed):
    deal_damage(table.actor(), kael, 6)
    recovery = Visitor(table.gm).visit("wizard-recovery", play(table))

    with nothing_changes():
        assert set(recovery.submit({f"{kael.id}-{box}": typed}).errors) == {f"{kael.id}-{box}"}


def test_recovery_heals_what_is_typed(table, kael):
    deal_damage(table.actor(), kael, 6)

    Visitor(table.gm).visit("wizard-recovery", play(table)).save({f"{kael.id}-injury": "4"})

    assert reloaded(kael).health == {"injury": 2}


@pytest.mark.parametrize("step", ["used", "recovery"])
def test_a_tab_left_open_on_an_old_game_does_nothing_to_the_next(table, plasma, step):
    game = play(table)
    stale = Visitor(table.gm).visit(f"wizard-{step}", game)
    close_game(table.actor(), game)
    end_game(table.actor(), table.game())

    with nothing_changes():
        assert stale.submit({table.party.id: "5"}, used=[plasma.id]).status == 409


def test_filing_the_report_keeps_notes_that_were_written_meanwhile(table, kael):
    game = play(table)
    closing = Visitor(table.gm).visit("wizard-report", game)
    edit_game(table.actor(), game, {"gm_notes": "The cult noticed."})

    closing.save(notes="A quiet night.")

    assert (reloaded(game).notes, reloaded(game).gm_notes) == ("A quiet night.", "The cult noticed.")


def test_a_report_with_tests_waiting_is_filed_only_on_purpose(table, plasma):
    game = play(table, plasma)

    with nothing_changes():
        refused = Visitor(table.gm).visit("wizard-report", game).submit(notes="No time.")
    assert "1 fault test is still waiting" in refused.text
    refused.save(override="1")

    assert (reloaded(game).status, reloaded(game).notes) == ("closed", "No time.")


def test_the_fault_step_gives_the_chance_of_a_fault_among_the_tests_still_to_roll(table, kael):
    items = [table.item(kael, f"Relic {chance}", fault_chance=chance) for chance in (10, 15, 25)]
    secret = table.item(table.character("Grull", side=table.rivals), "Bomb", fault_chance=90)
    game, player = play(table, *items, secret), Visitor(table.player)

    assert "in the 3 still to roll: 42.6%" in player.visit("wizard-faults", game).text
    player.press("fault-test", items[2], call="99")
    assert "in the 2 still to roll: 23.5%" in player.visit("wizard-faults", game).text


def test_two_gms_changing_the_circumstances_at_once_keep_each_others_changes(table, kael, mira, plasma):
    game, party = play(table), table.party.id
    first, second = (Visitor(table.gm).visit("wizard-circumstances", game) for _ in range(2))

    first.save({f"{party}-power_source": "on", f"{party}-roster": [kael.id], "name": "The docks"})
    second.save({f"{party}-fault_tests": []})

    downtime = game.downtimes.get()
    assert (downtime.power_source, downtime.fault_tests) == (True, False)
    assert (game.roster, reloaded(game).name) == ({kael.id}, "The docks")


def test_two_gms_do_not_both_award_the_experience_unawares(table, kael):
    game = play(table)
    first, second = (Visitor(table.gm).visit("wizard-recovery", game) for _ in range(2))
    first.save({table.party.id: "5"})

    with nothing_changes():
        refused = second.submit({table.party.id: "3"})
    assert (refused.status, refused.values[table.party.id]) == (409, ["3"])
    assert "Kael: +5 experience" in refused.text
    refused.save()

    assert reloaded(kael).experience == 8


def test_a_tick_on_something_that_has_gone_is_refused_and_the_others_are_kept(table, kael, plasma):
    flamer = table.item(kael, catalogue="flamer")
    used = Visitor(table.gm).visit("wizard-used", play(table))
    discard_item(table.actor(), flamer)

    with nothing_changes():
        refused = used.submit(used=[plasma.id, flamer.id])

    assert "has left this list" in refused.text
    assert refused.values["used"] == [plasma.id]


def test_loot_in_the_stash_can_be_ticked_tested_and_drained(table, kael, vex):
    flamer = table.item(vex, catalogue="flamer")
    game = play(table)
    give_item(table.actor(), flamer, table.party)
    used = Visitor(table.player).visit("wizard-used", game)
    assert "Flamer" in used.text

    faults = used.save(used=[flamer.id]).onward()

    assert (faults.values["item"], reloaded(flamer).power_left) == ([flamer.id], 1)


def test_gear_that_was_flat_all_game_is_marked_so(table, kael):
    game, gm = play(table, table.item(kael, catalogue="auspex", power_left=0)), Visitor(table.gm)

    assert "Auspex flat all game" in gm.visit("wizard-used", game).text
    assert "flat all game: no test Test it anyway" in gm.visit("wizard-faults", game).text


def test_rolling_all_keeps_the_dice_that_were_typed(table, kael):
    items = [table.item(kael, f"Relic {number}", fault_chance=10) for number in range(3)]
    game = play(table, *items)

    Visitor(table.gm).press(
        "fault-tests", game, item=[each.id for each in items], call=["", "07", ""], roll="app"
    )

    assert [roll["typed"] for roll in Entry.objects.first().dice] == [False, True, False]
    assert items[1].fault_tests.get().roll == 7


def test_rolling_all_from_a_stale_list_gives_nobody_the_wrong_die(table, kael):
    items = [table.item(kael, f"Relic {number}", fault_chance=10) for number in range(2)]
    game, gm = play(table, *items), Visitor(table.gm)
    gm.press("fault-test", items[0], call="50")

    with nothing_changes():
        refused = gm.press("fault-tests", game, item=[each.id for each in items], call=["7", ""], roll="app")

    assert "Relic 0 has no fault test waiting any more" in refused.text


def test_what_is_set_aside_comes_first_on_each_step(table, plasma):
    game, gm = play(table, plasma), Visitor(table.gm)
    gm.press("fault-test", plasma, call="7")

    text = gm.visit("wizard-used", game).save(used=[]).onward().text

    assert 0 < text.index("rolled 7 against 25%: it breaks down. It was not used.") < text.index("Continue")


def test_a_row_s_change_keeps_a_mistyped_die_and_then_takes_the_right_one(table, plasma):
    game, gm = play(table, plasma), Visitor(table.gm)
    gm.press("fault-test", plasma, call="7")

    refused = gm.open("correct-result", plasma.fault_tests.get()).submit(call="700")
    assert (refused.status, refused.values["call"]) == (400, ["700"])
    twice(lambda: refused.submit(call="70"))

    assert "Rolled 70 holds rolled again" in gm.visit("wizard-faults", game).text


def test_the_gm_sees_a_botch_that_a_player_undid_and_the_player_s_page_does_not(table, kael, toolkit):
    boltgun = table.item(kael, catalogue="boltgun", state="faulty")
    game, player = play(table), Visitor(table.player)
    player.press("repair", boltgun, by=kael.id, call="98")
    player.press("undo", Entry.objects.first())
    player.press("repair", boltgun, by=kael.id, call="10")

    text = Visitor(table.gm).visit("wizard-repairs", game).text

    assert "rolled 10: fixed. rolled again" in text
    assert "rolled 98: botched. Entered by player, then undone." in text
    assert "98" not in player.visit("wizard-repairs", game).text


def test_the_casualties_name_what_was_destroyed(table, plasma):
    game = play(table)
    edit_item(table.actor(), plasma, {"state": "destroyed"})

    assert "Destroyed Kael’s Plasma pistol" in Visitor(table.gm).visit("wizard-casualties", game).text
