import stat
from concurrent.futures import ThreadPoolExecutor

import tzlocal

from quartermaster import host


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
