import pytest

from tests.visitor import Visitor, address, nothing_changes


@pytest.fixture
def kael(table):
    kael = table.character(players=[table.player])
    table.item(kael, "Plasma gun", kind="weapon", traits=["ranged"], fault_chance=25, power_lasts=3)
    return kael


def test_a_side_s_forecast_draws_and_lists_the_same_odds(table, kael):
    screen = Visitor(table.player).go(address("side-forecast", table.party) + "?games=4&fault_tests=on")

    assert "can be flat by game 4 · no time for repairs 100% 75% 56.3% 0%" in screen.text
    assert "No working weapon 0% 25% 43.8% 100%" in screen.text
    assert 'points="78,10 156,48 232,76 310,160"' in screen.html


@pytest.mark.parametrize(
    ("switches", "notes"),
    [
        ("fault_tests=on&tools_at_hand=on", {"no time for repairs": 2}),
        ("fault_tests=on&time_for_repairs=on", {"no toolkit for repairs": 2}),
        ("fault_tests=on&time_for_repairs=on&tools_at_hand=on", {"no repair to spare": 1}),
        ("time_for_repairs=on&tools_at_hand=on", {}),
    ],
)
def test_it_says_why_nobody_will_mend_something(table, kael, switches, notes):
    table.item(kael, "Auspex", kind="tool", fault_chance=10)

    html = Visitor(table.player).go(address("side-forecast", table.party) + f"?games=2&{switches}").html

    reasons = ("no time for repairs", "no toolkit for repairs", "no repair to spare")
    assert {each: html.count(each) for each in reasons if each in html} == notes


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
