import pytest

from campaign.models import Entry
from equipment.services.games import close_game, edit_game, end_game
from equipment.services.health import deal_damage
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
