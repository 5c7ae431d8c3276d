"""The form for a campaign's own quality, whose rows come and go."""

from playwright.sync_api import expect

from tests.browser.people import expect_toast, press, start_campaign


def test_on_a_phone_it_is_read_back_as_it_is_typed_and_survives_a_refresh_and_a_refusal(
    server, new_page, console_errors
):
    gm = new_page(phone=True)
    gm.goto(f"{start_campaign(gm, server, 'Dark Heresy')}qualities/new/?name=Stalker")
    line = gm.get_by_role("group", name="Changes a number")
    line.get_by_label("Amount", exact=True).fill("+2")
    line.get_by_label("What it changes").select_option(label="damage")
    line.get_by_label("When", exact=True).select_option(label="the attack is aimed")
    expect(line).to_contain_text("+2 damage when the attack is aimed.")

    press(line, "Another check")
    expect(line.get_by_label("When", exact=True)).to_have_count(2)
    line.get_by_label("When", exact=True).last.select_option(label="the foe is or has …")
    line.get_by_label("Which").last.fill("stuned")
    expect(line).to_contain_text("There is no talent, trait or condition called “stuned”.")
    with gm.expect_response(lambda response: response.request.method == "GET"):
        gm.evaluate("htmx.trigger('#live', 'refresh')")
    press(gm, "Add")
    expect(gm.get_by_role("alert")).to_contain_text("Nothing is saved yet")
    expect(line.get_by_text("There is no talent")).to_be_in_viewport()

    line.get_by_label("Which").last.fill("stunned")
    press(gm, "Add")

    expect_toast(gm, "A new quality: Stalker.")
    expect(gm.get_by_text("+2 damage when the attack is aimed and the foe is stunned.")).to_be_visible()
    console_errors[:] = [each for each in console_errors if "status of 400" not in each]
