import pytest
from django.db import connection

from campaign.rates import Meter
from tests.campaign.api.client import ROOT, Api


@pytest.mark.parametrize(
    ("kind", "method", "path", "token"),
    [
        ("requests", "get", f"{ROOT}me/", None),
        ("bad_tokens", "get", f"{ROOT}me/", "Bearer wrong"),
        ("passwords", "post", f"{ROOT}me/password/", None),
        ("sign_ups", "post", "/join/madeup/", None),
    ],
)
def test_too_many_in_a_minute_is_a_429(table, settings, kind, method, path, token):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {kind: 2}
    client = Api(table.gm).client
    if token:
        client.credentials(HTTP_AUTHORIZATION=token)

    # Five, in case a new minute starts on the way.
    answers = [getattr(client, method)(path) for _ in range(5)]

    assert 429 not in [answer.status_code for answer in answers[:2]]
    refusal = next(answer for answer in answers if answer.status_code == 429)
    assert 1 <= int(refusal["Retry-After"]) <= 60
    assert kind == "sign_ups" or refusal.json()["code"] == "throttled"


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite means one process.")
def test_processes_share_a_limit_until_the_next_minute(db):
    one, other = Meter(), Meter()

    assert [meter.admits("key", 3, 7) for meter in (one, other, one, other)] == [True, True, True, False]
    assert other.admits("key", 3, 8)
