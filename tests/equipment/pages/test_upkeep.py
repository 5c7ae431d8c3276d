from tests.cast import Table, reloaded
from tests.scenes import play
from tests.visitor import Visitor, nothing_changes


def test_the_workshop_shows_exact_odds_and_why_someone_cannot_try(table, kael, toolkit):
    boltgun, player = table.item(kael, catalogue="boltgun", state="faulty"), Visitor(table.player)

    before = player.visit("workshop", table.campaign).text
    player.press("repair", boltgun, by=kael.id, call="46")

    assert "Fixed 9/20, no change 1/2, botched 1/20" in before
    assert "Kael has already tried this one" in player.visit("workshop", table.campaign).text


def test_a_ruling_makes_someone_skilled_until_it_is_taken_back(table, kael, toolkit):
    boltgun, gm = table.item(kael, catalogue="boltgun", state="faulty"), Visitor(table.gm)

    gm.open("ruling", boltgun).save(knows="true")
    assert "Kael: 60% to fix it" in gm.visit("item", boltgun).text
    gm.open("ruling", boltgun).save(knows="")
    assert "Kael: 45% to fix it" in gm.visit("item", boltgun).text


def test_an_improvised_supply_brings_power_up_to_half(table):
    adept = table.character(players=[table.player], maintenance_skill="skilled")
    pistol = table.item(adept, catalogue="plasma-pistol", power_left=0)
    play(table, power_source=True)

    Visitor(table.player).open("recharge", pistol).save(by=adept.id)

    assert reloaded(pistol).power_left == 2


def test_nobody_from_another_campaign_repairs(table, plasma):
    stranger = Table.lay().character()

    with nothing_changes():
        assert set(Visitor(table.gm).press("repair", plasma, by=stranger.id, call="1").errors) == {"by"}


def test_a_jam_can_turn_out_to_be_a_fault(table, kael):
    boltgun = table.item(kael, catalogue="boltgun", hindrances=["jammed"])

    Visitor(table.gm).open("settle", boltgun).save(verdict="fault")

    assert (reloaded(boltgun).state, reloaded(boltgun).hindrances) == ("faulty", [])
