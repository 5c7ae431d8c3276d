import pytest
from django.core.management import CommandError, call_command


def test_it_takes_a_name_in_any_case_and_lifts_a_lock_out(table, client, monkeypatch, settings):
    for _ in range(settings.AXES_FAILURE_LIMIT):
        client.post("/login/", {"username": "gm", "password": "forgotten"})
    monkeypatch.setattr("getpass.getpass", lambda prompt: "a brand new password")

    call_command("changepassword", "GM")

    assert client.post("/login/", {"username": "gm", "password": "a brand new password"}).status_code == 302


def test_an_unknown_name_is_refused(db):
    with pytest.raises(CommandError, match="Nobody is called ghost"):
        call_command("changepassword", "ghost")
