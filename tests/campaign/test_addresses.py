import pytest

from campaign.addresses import LAN_URL, public_url
from tests.networks import join

LAN = "http://192.168.1.23:8000"


@pytest.fixture
def link_from(rf, settings):
    settings.ALLOWED_HOSTS = ["*"]
    return lambda host: public_url(rf.get("/", headers={"Host": host}), "/join/abc/")


def test_a_link_usually_has_the_address_being_browsed(link_from):
    assert link_from("127.0.0.1:8000") == "http://127.0.0.1:8000/join/abc/"


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "localhost:8000", "[::1]:8000"])
def test_on_a_lan_a_gm_on_the_server_itself_gets_a_link_for_phones(link_from, monkeypatch, host):
    monkeypatch.setenv(LAN_URL, LAN)

    assert link_from(host) == f"{LAN}/join/abc/"


def test_an_address_that_works_from_the_network_beats_the_server_s_guess(link_from, monkeypatch):
    monkeypatch.setenv(LAN_URL, LAN)

    assert link_from("10.0.0.5:8000") == "http://10.0.0.5:8000/join/abc/"


def test_links_follow_the_laptop_from_network_to_network(link_from, monkeypatch):
    monkeypatch.setenv(LAN_URL, "http://0.0.0.0:8000")

    join(monkeypatch)
    assert link_from("127.0.0.1:8000") == "http://127.0.0.1:8000/join/abc/"
    join(monkeypatch, "192.168.1.23")
    assert link_from("127.0.0.1:8000") == "http://192.168.1.23:8000/join/abc/"
    join(monkeypatch, "10.0.0.5")
    assert link_from("127.0.0.1:8000") == "http://10.0.0.5:8000/join/abc/"


def test_a_hosted_server_always_gives_its_public_address(link_from, settings):
    settings.PUBLIC_URL = "https://club.example"

    assert link_from("10.0.0.5:8000") == "https://club.example/join/abc/"
