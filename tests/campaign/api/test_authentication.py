from datetime import timedelta

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from campaign.models import Token
from tests.campaign.api.client import ROOT, Api, each
from tests.cast import reloaded


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer qm_wrong", "Bearer é \x7f", "Basic Z206Z20="])
def test_a_request_with_no_good_token_is_a_401(db, header):
    response = APIClient().get(f"{ROOT}me/", headers={"Authorization": header})

    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")
    assert response.json().keys() == {"code", "detail"}


def test_a_session_reads_but_needs_its_csrf_token_to_write(table):
    client = APIClient(enforce_csrf_checks=True)
    client.force_login(table.gm)

    assert client.get(f"{ROOT}me/").json()["name"] == "gm"
    assert client.post(f"{ROOT}tokens/", {"name": "Bot"}).json()["code"] == "permission_denied"


def test_a_new_token_is_shown_once_and_works_until_it_is_revoked(table):
    gm = Api(table.gm)
    made = gm.create("tokens/", name="Bot")
    bot = APIClient(headers={"Authorization": f"Bearer {made['secret']}"})

    assert each("secret", gm.list("tokens/")) == [None, None]
    assert bot.get(f"{ROOT}me/").status_code == 200
    gm.delete(f"tokens/{made['id']}/")
    assert bot.get(f"{ROOT}me/").status_code == 401


def test_nobody_sees_or_revokes_the_token_of_another(table):
    gm, player = Api(table.gm), Api(table.player)

    assert each("id", gm.list("tokens/")) == [gm.token.id]
    gm.delete(f"tokens/{player.token.id}/", 404)


def test_the_last_use_is_noted_only_now_and_then(table):
    gm = Api(table.gm)
    gm.get("me/")
    first = reloaded(gm.token).last_used_at
    gm.get("me/")
    assert reloaded(gm.token).last_used_at == first

    Token.objects.update(last_used_at=timezone.now() - timedelta(hours=1))
    gm.get("me/")
    assert reloaded(gm.token).last_used_at > first
