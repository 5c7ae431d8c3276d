import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.db.models import F

from tests.cast import PASSWORD


def log_in(client, name="player", password=PASSWORD, *, then="", address="127.0.0.1"):
    return client.post("/login/", {"username": name, "password": password, "next": then}, REMOTE_ADDR=address)


@pytest.fixture
def _locked_out(table, client):
    for name in ("player", "Player", "PLAYER", "pLayer", "playeR"):
        log_in(client, name, "a guess")


def test_a_name_works_in_any_case_and_leads_where_they_were_going(table, client):
    assert log_in(client, "Player", then="/account/").url == "/account/"
    assert get_user(client) == table.player


def test_it_never_leads_to_another_site(table, client):
    assert log_in(client, then="https://elsewhere.example/").url == "/"


def test_a_wrong_password_and_an_unknown_name_look_alike(table, client):
    assert "do not match" in log_in(client, "player", "a guess").text
    assert "do not match" in log_in(client, "ghost").text


@pytest.mark.usefixtures("_locked_out")
def test_five_failures_in_any_case_lock_out_even_the_right_password(client):
    response = log_in(client)

    assert response.status_code == 429
    assert "Wait 5 minutes" in response.text
    assert get_user(client).is_anonymous


@pytest.mark.usefixtures("_locked_out")
@pytest.mark.parametrize("other", [{"name": "companion"}, {"address": "127.0.0.2"}])
def test_a_lock_out_spares_other_names_and_other_addresses(client, other):
    assert log_in(client, **other).status_code == 302


@pytest.mark.usefixtures("_locked_out")
def test_a_lock_out_cools_off(client, settings):
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - settings.AXES_COOLOFF_TIME)

    assert log_in(client).status_code == 302


def test_a_failure_is_stored_without_the_password_or_the_invitation(table, client):
    log_in(client, password="SECRET", then="/join/SECRET/")

    assert "SECRET" not in AccessAttempt.objects.get().post_data


def test_logging_out_takes_a_post(table, client):
    client.force_login(table.player)

    assert client.get("/logout/").status_code == 405
    assert client.post("/logout/").url == "/login/"
    assert get_user(client).is_anonymous
