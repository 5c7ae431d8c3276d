from playwright.sync_api import expect

from tests.browser.fights import choose, combatant, new_encounter, type_roll
from tests.browser.people import (
    dialog,
    equip_from_armoury,
    expect_toast,
    fill_character,
    follow,
    invite,
    press,
    start_campaign,
)


def pool(page, name):
    return page.get_by_role("group", name=name)


def ambush(gm, player, server):
    """Kael, with 5 dice to shoot and Defence 2, against a mob of ten. Both screens end on the tracker."""
    start_campaign(gm, server, "Wrath & Glory")
    invite(gm, player)
    press(player, "Make a character")
    fill_character(player, "Kael", {"agility": 3, "ballistic_skill": 2, "initiative": 3, "toughness": 3})
    equip_from_armoury(player, "Boltgun", "Chainsword")
    tracker = new_encounter(gm, "Ambush")
    press(gm, "Add")
    dialog(gm).get_by_label("Enemy").select_option("rabble")
    press(dialog(gm), "Add enemies")
    expect(combatant(gm, "Rabble 1")).to_be_visible()
    press(gm, "Add")
    press(dialog(gm), "Kael")
    expect(combatant(gm, "Kael")).to_be_visible()
    press(gm, "Start")
    expect_toast(gm, "Kael’s turn")
    player.goto(tracker)


def test_a_fight_with_typed_dice_through_a_jam_into_the_wizard(server, new_page):
    gm, player = new_page(), new_page(phone=True)
    ambush(gm, player, server)

    # Five Icons against Defence 2 would hit four of the mob. The 1 on the Wrath die holds up the damage.
    press(player, "Attack with Boltgun")
    expect(dialog(player)).to_contain_text("Jam or malfunction")
    expect(dialog(player)).not_to_contain_text("against DN")
    type_roll(player, "To hit", "14564")
    expect(gm.locator("main")).to_contain_text("Kael has a complication with Boltgun")
    type_roll(player, "Complication", "45")
    expect(dialog(player)).to_contain_text("Weapon stuck, but it is not a melee weapon. Roll again.")
    type_roll(player, "Complication", "32")
    expect(dialog(player)).to_contain_text("Kael’s Boltgun jams.")
    choose(player, "1 Glory, hitting 2")
    type_roll(player, "Extra damage dice", "63")
    # The gun is Brutal, so the 3 counts too.
    expect_toast(player, "13 damage. 2 of Rabble 1 fall.")
    expect(pool(gm, "Glory")).to_contain_text("1/6")
    expect(combatant(gm, "Rabble 1")).to_contain_text("mob of 8")
    expect(combatant(gm, "Kael")).to_contain_text("Boltgun: jammed")
    press(player, "End my turn")

    # Eight members add four dice and the charge one. The Wrath 6 fills Ruin, so the spare six is damage.
    # Kael parries with the chainsword, for DN 3.
    # Club 3 + Strength 2 + 1 Icon is two more than Kael's Resilience.
    press(gm, "Attack with Club")
    choose(gm, "Charge")
    type_roll(gm, "To hit", "664222222")
    type_roll(gm, "Extra damage dice", "41")
    type_roll(gm, "Critical hit", "35")
    expect_toast(gm, "is a 35: the GM reads the result")
    expect(pool(player, "Ruin")).to_contain_text("2/2")
    expect(player.locator("main")).to_contain_text("Kael takes 2 Wounds.")
    press(player, "Answer")
    type_roll(player, "Determination", "412")
    expect_toast(player, "Kael turns 1 of 2 Wounds into Shock.")
    expect(gm.get_by_role("heading", name="Waiting")).to_have_count(0)
    press(gm, "Next turn")

    # The Wound makes it DN 3, which two Icons miss even after spending Wrath.
    expect(player.locator("main")).to_contain_text("Your turn")
    press(player, "Clear the jam · Combat Action, Tech DN 2")
    type_roll(player, "Clear the jam", "42")
    press(player, "Reroll 1 die · 1 Wrath")
    type_roll(player, "Failed dice", "5")
    expect_toast(player, "Kael spends Wrath. Kael fails to clear the jam in Boltgun.")

    press(gm, "End the encounter")
    follow(gm, "End the game")
    press(gm, "End the game")
    unsettled = gm.locator("section", has=gm.get_by_role("heading", name="Jammed and dropped"))
    expect(unsettled.get_by_role("listitem").filter(has_text="Kael’s Boltgun")).to_contain_text("Jammed")
    follow(gm, "What was used")
    expect(gm.get_by_label("Boltgun")).to_be_checked()
    expect(gm.get_by_label("Chainsword")).not_to_be_checked()
