import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
import tzlocal
from django.core.exceptions import DisallowedHost

from quartermaster import host
from tests.networks import join


def test_racing_first_starts_agree_on_one_private_key(tmp_path):
    home = tmp_path / "data"
    with ThreadPoolExecutor(16) as pool:
        [key] = set(pool.map(host.secret_key, [home] * 16))

    [file] = home.iterdir()
    assert len(key) >= 50
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert stat.S_IMODE(home.stat().st_mode) == 0o700


def test_each_installation_has_its_own_key(tmp_path):
    assert host.secret_key(tmp_path / "one") != host.secret_key(tmp_path / "two")


def test_a_key_that_a_power_cut_left_empty_is_made_again_and_then_kept(tmp_path):
    (tmp_path / "secret-key").touch()

    key = host.secret_key(tmp_path)

    assert len(key) >= 50
    assert host.secret_key(tmp_path) == key


def test_a_key_brought_from_another_machine_is_used(tmp_path):
    (tmp_path / "secret-key").write_text("brought along\n")

    assert host.secret_key(tmp_path) == "brought along"


def test_the_server_answers_to_its_address_on_a_new_network_and_still_to_no_other(rf, settings, monkeypatch):
    join(monkeypatch, "192.168.1.23")
    settings.ALLOWED_HOSTS = host.AllowedHosts(host.names())

    join(monkeypatch, "10.0.0.5")

    assert rf.get("/", headers={"Host": "10.0.0.5:8000"}).get_host() == "10.0.0.5:8000"
    with pytest.raises(DisallowedHost):
        rf.get("/", headers={"Host": "10.0.0.6:8000"}).get_host()


def test_phones_are_offered_the_wi_fi_before_tunnels_and_bridges():
    adapters = ["127.0.0.1", "172.17.0.1", "169.254.3.4", "10.8.0.6", "192.168.122.1", "192.168.1.23"]

    assert host.for_phones(adapters) == ["192.168.1.23", "10.8.0.6", "192.168.122.1", "172.17.0.1"]


def test_today_is_reckoned_in_the_machine_s_time_zone(monkeypatch):
    with monkeypatch.context() as machine:
        machine.setenv("TZ", "Australia/Perth")
        tzlocal.reload_localzone()
        found = host.time_zone()
    tzlocal.reload_localzone()

    assert found == "Australia/Perth"
