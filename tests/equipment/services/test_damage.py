import pytest

from campaign.services.conditions import add_condition
from equipment.services.damage import deal_damage
from tests.scenes import log_of, sheet_of


@pytest.mark.parametrize(
    ("taken", "logged"),
    [(3, "Kael: Injury total −3, now 0 of 25."), (0, "Kael: Injury total unchanged, at 0 of 25.")],
)
def test_the_log_gives_what_was_recovered_and_not_what_was_typed(table, taken, logged):
    kael = table.character()
    deal_damage(table.actor(), kael, taken)

    deal_damage(table.actor(), kael, -50)

    assert log_of(table)[0].summary == logged


def test_an_injury_of_18_is_too_much_for_someone_who_loses_20_of_their_50_toughness(table):
    kael = table.character(stats={"t": 50})
    deal_damage(table.actor(), kael, 18)

    add_condition(table.actor(), kael, {"name": "poisoned", "modifiers": [{"target": "t", "amount": -20}]})

    assert sheet_of(kael).sheet.has_condition("out of action")
