from campaign.services.conditions import add_condition
from equipment.services.health import Recovery, deal_damage, recover
from tests.cast import reloaded
from tests.scenes import sheet_of


def test_two_people_who_both_saw_no_damage_both_count(table, kael):
    deal_damage(table.actor(), kael, 3)
    deal_damage(table.actor(table.player), kael, 2)

    assert reloaded(kael).health == {"injury": 5}


def test_healing_stops_at_unhurt_and_a_location_at_crippled(table, kael):
    deal_damage(table.actor(), kael, -3)
    deal_damage(table.actor(), kael, 9, "head")

    assert reloaded(kael).health == {"head": 5}


def test_injuries_past_half_toughness_put_someone_out_until_they_heal(table, kael):
    conditions = []

    for amount in (25, 1, -1):
        deal_damage(table.actor(), kael, amount)
        conditions.append([condition.name for condition in sheet_of(kael).conditions])

    assert conditions == [[], ["out of action"], []]


def test_recovery_gives_each_character_only_what_was_chosen(table, kael, mira):
    for character in (kael, mira):
        deal_damage(table.actor(), character, 10)
        add_condition(table.actor(), character, {"name": "prone"})

    recover(table.actor(), [Recovery(kael, {"injury": 4}, end_conditions=True), Recovery(mira, experience=3)])

    assert [
        (reloaded(each).health, each.conditions.count(), reloaded(each).experience) for each in (kael, mira)
    ] == [({"injury": 6}, 0, 0), ({"injury": 10}, 1, 3)]
