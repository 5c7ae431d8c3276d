"""Two servers with a data folder each, one of them with two workers, on one PostgreSQL."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from copy import deepcopy
from itertools import cycle, islice

import psycopg
import pytest

from tests.faults.cluster import Cluster
from tests.servers import CHANGED, ON_POSTGRESQL, PATIENCE, Browser, Installation, next_event

pytestmark = [pytest.mark.sweep, pytest.mark.skipif(not ON_POSTGRESQL, reason="SQLite means one process.")]

PASSWORD = "a long enough password"
LIMIT = 60
POOL = 10
SHARED = {"QUARTERMASTER_SECRET_KEY": "k" * 50, "QUARTERMASTER_RATE_LIMITS": f"requests={LIMIT}"}


@pytest.fixture(scope="module")
def cluster():
    with Cluster.started() as cluster:
        yield cluster


@pytest.fixture(scope="module")
def servers(cluster, tmp_path_factory):
    """They start at the same moment on an empty database, so both set out to migrate it."""
    starts = [
        Installation.using(cluster.url, tmp_path_factory.mktemp("server")).serving(
            "--workers", count, **SHARED
        )
        for count in ("1", "2")
    ]
    with ExitStack() as running:
        with ThreadPoolExecutor() as threads:
            servers = list(threads.map(running.enter_context, starts))
        yield servers


@pytest.fixture(scope="module")
def admin(servers):
    browser, (one, other) = Browser(), servers
    form = {"code": one.setup_code, "username": "Morgan", "password": PASSWORD, "again": PASSWORD}
    assert browser.post(other, "/setup/", **form).status == 302
    return browser


@pytest.fixture
def clients(cluster, servers, admin, tmp_path):
    """One new token, and so one allowance, for both servers."""
    token = Installation.using(cluster.url, tmp_path).token("gm")
    return [server.client(token) for server in servers]


@pytest.fixture
def campaign(clients):
    return f"/campaigns/{clients[0].post('/campaigns/', name='Vraks', system='inquisitor')['id']}/"


def in_turn(choices, count):
    return islice(cycle(choices), count)


def status(client):
    with client.open("GET", "/me/") as response:
        return response.status


def assert_every_screen_hears_every_server(clients, campaign):
    with ExitStack() as screens:
        streams = [screens.enter_context(client.follow(campaign)) for client in in_turn(clients, 6)]
        for client in clients:
            client.post(f"{campaign}characters/", name="Kael")
            assert {next_event(stream) for stream in streams} == {CHANGED}


def test_logging_in_or_out_on_one_holds_on_all(servers, admin):
    browser, (one, other) = Browser(), servers

    browser.post(one, "/login/", username="Morgan", password=PASSWORD)
    assert {browser.get(server, "/account/").status for server in in_turn(servers, 6)} == {200}

    deepcopy(browser).post(other, "/logout/")
    assert browser.get(one, "/account/").status == 302


def test_five_wrong_passwords_lock_a_name_wherever_they_were_typed(servers, admin):
    attempts = [
        Browser().post(each, "/login/", username="Robin", password="no") for each in in_turn(servers, 6)
    ]

    assert [attempt.status for attempt in attempts] == [200] * 4 + [429] * 2


def test_a_token_has_one_allowance_between_them(clients):
    # Allowances start again on the minute, so keep clear of it.
    if (left := 60 - time.time() % 60) < 15:
        time.sleep(left)

    statuses = [status(client) for client in in_turn(clients, LIMIT + 4)]

    assert statuses == [200] * LIMIT + [429] * 4


def test_a_change_on_any_wakes_the_screens_on_all(clients, campaign):
    assert_every_screen_hears_every_server(clients, campaign)


def fill_the_pool(cluster, client):
    """Requests that wait for a lock each hold a connection, as on a busy evening."""
    waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted"
    with ThreadPoolExecutor(POOL) as threads, psycopg.connect(cluster.url) as database:
        database.execute("LOCK campaign_token")
        threads.map(status, [client] * POOL)
        deadline = time.monotonic() + PATIENCE
        while database.execute(waiting).fetchone()[0] < POOL:
            assert time.monotonic() < deadline
            time.sleep(0.05)


def test_after_postgresql_restarts_all_recover_and_live_updates_resume(cluster, servers, clients, campaign):
    fill_the_pool(cluster, clients[0])

    with clients[0].follow(campaign) as one, clients[1].follow(campaign) as other, cluster.stopped():
        assert next_event(one) is next_event(other) is None

    assert {status(client) for client in in_turn(clients, 6)} == {200}
    assert_every_screen_hears_every_server(clients, campaign)
    assert [server.process.poll() for server in servers] == [None, None]
