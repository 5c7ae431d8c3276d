import pytest

from tests.visitor import Visitor, address, nothing_changes


@pytest.fixture
def kael(table):
    kael = table.character(players=[table.player])
    table.item(kael, "Plasma gun", kind="weapon", traits=["ranged"], fault_chance=25, power_lasts=3)
    return kael


def test_a_side_s_forecast_draws_and_lists_the_same_odds(table, kael):
    screen = Visitor(table.player).go(address("side-forecast", table.party) + "?games=4&fault_tests=on")

    assert "can be flat by game 4 · no repair to spare 100% 75% 56.3% 0%" in screen.text
    assert "No working weapon 0% 25% 43.8% 100%" in screen.text
    assert 'points="78,10 156,48 232,76 310,160"' in screen.html


def test_an_unticked_switch_is_off(table, kael):
    assert (
        "100% 100% 100% 0%"
        in Visitor(table.player).go(address("side-forecast", table.party) + "?games=4").text
    )


def test_another_loadout_is_shown_beside_the_real_one(table, kael):
    lasgun = table.campaign.catalogue.get(slug="lasgun")
    query = f"?games=2&fault_tests=on&without={kael.items.get().id}&take={lasgun.id}"

    with nothing_changes():
        screen = Visitor(table.player).go(address("character-forecast", kael) + query)

    as_it_is, changed = screen.text.split("With the change")
    assert "No working gun 0% 25%" in as_it_is
    assert "No working gun 0% 0%" in changed


def test_a_choice_that_has_gone_is_said_and_the_rest_is_shown(table, kael):
    screen = Visitor(table.player).go(address("character-forecast", kael) + "?games=99&take=gone")

    assert "no longer on offer" in screen.text
    assert "100% 75% 56.3% 0%" in screen.text
