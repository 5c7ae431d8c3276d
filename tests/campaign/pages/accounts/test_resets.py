import pytest
from django.contrib.auth import get_user
from django.test import Client

NEW = "a brand new password"


def ask_for_link(by, user):
    client = Client()
    client.force_login(by)
    return client.post(f"/users/{user.id}/reset-link/")


def use(client, link):
    form_url = client.get(link).url
    return client.post(form_url, {"new_password1": NEW, "new_password2": NEW})


@pytest.fixture
def link(table):
    return ask_for_link(table.gm, table.player).context["link"]


def test_the_link_is_shown_with_a_qr_code_and_never_cached(table):
    response = ask_for_link(table.gm, table.player)

    assert response.context["link"] in response.text
    assert 'class="qr"' in response.text
    assert "no-store" in response["Cache-Control"]


def test_it_sets_a_password_and_logs_in_once(table, client, link):
    assert use(client, link).url == "/"

    assert get_user(client) == table.player
    assert get_user(client).check_password(NEW)
    assert "does not work" in Client().get(link).text


def test_it_lifts_a_lock_out_on_every_device(client, link, settings):
    for _ in range(settings.AXES_FAILURE_LIMIT):
        client.post("/login/", {"username": "player", "password": "forgotten"})

    use(Client(REMOTE_ADDR="127.0.0.2"), link)

    assert client.post("/login/", {"username": "player", "password": NEW}).status_code == 302


def test_it_expires(client, link, settings):
    settings.PASSWORD_RESET_TIMEOUT = -1

    assert "does not work" in client.get(link).text


@pytest.mark.parametrize("mangled", ["/reset/AA/x-y/", "/reset/_w/x-y/", "/reset/YWJj/set-password/"])
def test_a_mangled_link_does_not_work(db, client, mangled):
    assert "does not work" in client.get(mangled).text


def test_a_player_cannot_make_one(table):
    response = ask_for_link(table.player, table.gm)

    assert response.status_code == 403
    assert "Only the admin, or a GM" in response.text
