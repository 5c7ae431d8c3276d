from playwright.sync_api import expect

PASSWORD = "a long enough password"
FRESH_PASSWORD = "a brand new password"


def test_the_admin_sets_up_and_lets_someone_choose_a_password(installation, server, new_page):
    laptop, phone = new_page(), new_page(phone=True)
    installation.run("token", "Midas", "--create")

    laptop.goto(server.setup_link)
    laptop.get_by_label("Name").fill("Gregor")
    laptop.get_by_label("Password", exact=True).fill(PASSWORD)
    laptop.get_by_label("Password again").fill(PASSWORD)
    laptop.get_by_role("button", name="Make the account").click()
    laptop.get_by_role("link", name="Gregor").click()
    laptop.get_by_role("button", name="Reset link for Midas").click()
    expect(laptop.get_by_role("img", name="QR code")).to_be_visible()
    expect(laptop.get_by_text("works only on this computer")).to_be_visible()

    phone.goto(laptop.get_by_label("send them the link").input_value())
    phone.get_by_label("New password", exact=True).fill(FRESH_PASSWORD)
    phone.get_by_label("New password again").fill(FRESH_PASSWORD)
    phone.get_by_role("button", name="Save and log in").click()
    phone.goto(f"{server.url}/account/")
    expect(phone.get_by_role("heading", name="Midas")).to_be_visible()

    phone.get_by_role("button", name="Log out").click()
    expect(phone.get_by_role("heading", name="Log in")).to_be_visible()


def test_an_inline_script_is_blocked_and_would_fail_a_test(server, page, console_errors):
    page.goto(server.setup_link)

    with page.expect_console_message(lambda message: message.text.startswith("CSP: script-src")):
        page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: '1'}))")

    assert console_errors
    console_errors.clear()
