import pytest
from django.contrib.auth import get_user
from django.test import Client

from campaign.models import Token, User
from tests.cast import PASSWORD, reloaded

NEW = "a brand new password"


@pytest.fixture(autouse=True)
def _as_player(table, client):
    client.force_login(table.player)


def change_password(client, old):
    return client.post(
        "/account/password/", {"old_password": old, "new_password1": NEW, "new_password2": NEW}
    )


def test_a_new_password_logs_out_only_the_other_devices(table, client):
    phone = Client()
    phone.force_login(table.player)

    change_password(client, PASSWORD)

    assert get_user(client).check_password(NEW)
    assert get_user(phone).is_anonymous


def test_a_new_password_needs_the_old_one(table, client):
    assert "entered incorrectly" in change_password(client, "a guess").text
    assert reloaded(table.player).check_password(PASSWORD)


def test_a_token_is_shown_once_and_kept_only_as_a_digest(table, client):
    response = client.post("/account/tokens/", {"name": "Dice bot"})

    secret, later = response.context["secret"], client.get("/account/").text
    assert secret in response.text
    assert "no-store" in response["Cache-Control"]
    assert table.player.tokens.get().digest == Token.digest_of(secret)
    assert "Dice bot" in later
    assert secret not in later


def test_a_token_needs_a_name(client):
    assert "name" in client.post("/account/tokens/", {"name": " "}).context["token_form"].errors
    assert not Token.objects.exists()


def test_only_its_owner_can_revoke_a_token(table, client):
    (mine, _), (theirs, _) = Token.issue(table.player, "Mine"), Token.issue(table.gm, "Theirs")

    assert client.post(f"/account/tokens/{mine.id}/revoke/").status_code == 302
    assert client.post(f"/account/tokens/{theirs.id}/revoke/").status_code == 404
    assert list(Token.objects.all()) == [theirs]


def test_only_an_admin_sees_the_other_users(table, client):
    assert "outsider" not in client.get("/account/").text

    User.objects.filter(id=table.player.id).update(is_admin=True)

    assert "Reset link for outsider" in client.get("/account/").text
