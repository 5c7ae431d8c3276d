from contextlib import ExitStack

import psycopg
import pytest

from tests.servers import CHANGED, ON_POSTGRESQL, Installation, next_event

pytestmark = pytest.mark.sweep
on_postgresql = pytest.mark.skipif(not ON_POSTGRESQL, reason="SQLite means one process.")


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    with Installation.prepared(tmp_path_factory.mktemp("live")) as installation:
        yield installation


@pytest.fixture(scope="module")
def server(installation):
    with installation.serving() as server:
        yield server


@pytest.fixture(scope="module")
def gm(installation, server):
    return server.client(installation.token("gm"))


@pytest.fixture(scope="module")
def player(installation, server):
    return server.client(installation.token("player"))


@pytest.fixture
def campaign(gm, player):
    path = f"/campaigns/{gm.post('/campaigns/', name='Vraks', system='inquisitor')['id']}/"
    player.post(f"/invitations/{gm.post(f'{path}invitations/', role='player')['code']}/accept/")
    return path


def remove_player(gm, campaign):
    [member] = [each for each in gm.get(f"{campaign}members/")["results"] if each["role"] == "player"]
    gm.call("DELETE", f"/members/{member['id']}/")


def test_a_player_hears_of_what_they_may_see_until_they_are_removed(gm, player, campaign):
    with gm.follow(campaign) as all_of_it, player.follow(campaign) as stream:
        gm.post(f"{campaign}characters/", name="Kael")
        assert next_event(all_of_it) == next_event(stream) == CHANGED

        gm.post(f"{campaign}characters/", name="The lurker", hidden=True)
        assert next_event(all_of_it) == CHANGED

        remove_player(gm, campaign)
        assert next_event(stream) is None

    with player.open("GET", f"{campaign}events/", Accept="text/event-stream") as refusal:
        assert (refusal.status, refusal.getheader("Content-Type")) == (404, "application/json")


def test_deleting_the_campaign_ends_every_stream(gm, player, campaign):
    with gm.follow(campaign) as own, player.follow(campaign) as stream:
        gm.call("DELETE", campaign)

        assert next_event(own) is next_event(stream) is None


def test_more_screens_than_database_connections_hold_up_no_write(gm, player, campaign):
    with ExitStack() as screens:
        streams = [screens.enter_context(player.follow(campaign)) for _ in range(25)]

        gm.post(f"{campaign}characters/", name="Kael")

        assert [next_event(stream) for stream in streams] == [CHANGED] * 25


def test_ctrl_c_ends_open_streams_without_having_to_cancel_them(installation, gm, campaign):
    with installation.serving() as other, other.client(gm.token).follow(campaign) as stream:
        assert other.stop() == 0
        assert stream.read() == b"\n"
        assert other.log == ""


@on_postgresql
def test_a_change_in_one_process_wakes_a_screen_on_another(installation, gm, player, campaign):
    with installation.serving() as other, other.client(player.token).follow(campaign) as stream:
        gm.post(f"{campaign}characters/", name="Kael")
        assert next_event(stream) == CHANGED

        remove_player(gm, campaign)
        assert next_event(stream) is None


@on_postgresql
def test_losing_the_database_ends_a_stream_and_the_next_one_works(installation, gm, player, campaign):
    with (
        player.follow(campaign) as stream,
        psycopg.connect(installation.environ["DATABASE_URL"]) as database,
    ):
        database.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE datname = current_database() AND query LIKE 'LISTEN%'"
        )
        assert next_event(stream) is None

    with player.follow(campaign) as stream:
        gm.post(f"{campaign}characters/", name="Kael")
        assert next_event(stream) == CHANGED


def test_a_bot_hears_only_of_what_everyone_sees_until_it_is_revoked(server, gm, campaign):
    bot = gm.post(f"{campaign}bots/", name="Herald")

    with server.client(bot["secret"]).follow(campaign) as stream:
        gm.post(f"{campaign}log/", text="Well met.")
        assert next_event(stream) == CHANGED

        gm.post(f"{campaign}characters/", name="The lurker", hidden=True)
        gm.call("DELETE", f"/bots/{bot['id']}/")
        assert next_event(stream) is None
