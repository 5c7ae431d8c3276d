from tests.scenes import play, play_out
from tests.visitor import Visitor


def key_of(screen):
    return screen.path.split("/")[-2]


def test_steps_with_nothing_to_do_are_skipped_both_ways(table, kael):
    casualties = Visitor(table.gm).visit("wizard", table.game()).save().onward()
    recovery = casualties.follow("Recovery")

    assert key_of(casualties) == "casualties"
    assert "What was used" not in casualties.links
    assert key_of(recovery.follow("Back")) == "casualties"
    assert key_of(recovery.save().onward()) == "report"


def test_ticking_an_item_brings_its_fault_test_and_power_into_the_wizard(table, plasma):
    used = Visitor(table.gm).visit("wizard-used", play(table))

    assert key_of(used.save().onward()) == "recovery"
    faults = used.save(used=[plasma.id]).onward()
    assert key_of(faults) == "faults"
    assert key_of(faults.follow("Power")) == "power"


def test_someone_who_leaves_comes_back_to_the_same_step(table, plasma):
    game, gm = play(table, plasma), Visitor(table.gm)
    gm.visit("wizard-power", game)
    gm.visit("dashboard", table.campaign)

    assert key_of(gm.visit("wizard", game)) == "power"


def test_a_player_starts_at_their_fault_tests_and_goes_back_no_further_than_their_gear(table, plasma):
    faults = Visitor(table.player).visit("wizard", play(table, plasma))

    assert key_of(faults) == "faults"
    assert "Back" not in faults.follow("Back").links


def test_no_later_step_opens_until_the_game_has_ended(table, plasma):
    game = table.game()

    assert key_of(Visitor(table.gm).visit("wizard-faults", game)) == "circumstances"
    assert Visitor(table.player).visit("wizard-faults", game).path == game.get_absolute_url()


def test_the_wizard_of_a_closed_game_leads_to_its_report(table, plasma):
    game = play_out(table, plasma)

    assert Visitor(table.gm).visit("wizard-recovery", game).path == game.get_absolute_url()


def test_after_a_game_on_paper_a_player_starts_by_ticking_and_sees_only_their_steps(table, kael, plasma):
    table.item(kael, catalogue="refractor-field", equipped=True)

    used = Visitor(table.player).visit("wizard", play(table))

    assert key_of(used) == "used"
    assert "1 Used 2 Faults 3 Power 4 Repairs 5 Report" in used.text
