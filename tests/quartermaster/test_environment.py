import json
import os
import pwd
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from quartermaster import environment, host
from tests.servers import Installation

READERS = {
    "QUARTERMASTER_PROXIES": lambda name: environment.networks(name, ["127.0.0.1"]),
    "QUARTERMASTER_HOME": lambda name: environment.folder(name, "/usual"),
    "QUARTERMASTER_SECRET_KEY": environment.secret,
    "QUARTERMASTER_URL": environment.origin,
    "QUARTERMASTER_DEBUG": environment.switch,
    "QUARTERMASTER_LOG_LEVEL": environment.log_level,
    "DATABASE_URL": environment.postgres_url,
    "TZ": environment.time_zone,
}


@pytest.fixture
def read(monkeypatch):
    def read(name, value):
        monkeypatch.setenv(name, value)
        return READERS[name](name)

    # tzlocal keeps its first answer, which should not come from one of these.
    host.time_zone()
    return read


@pytest.mark.parametrize(
    ("name", "value", "meant"),
    [
        ("QUARTERMASTER_PROXIES", "10.0.0.5, 192.168.0.0/16", ["10.0.0.5", "192.168.0.0/16"]),
        ("QUARTERMASTER_PROXIES", '"10.0.0.5 ::1,"', ["10.0.0.5", "::1"]),
        ("QUARTERMASTER_PROXIES", "*", ["*"]),
        ("QUARTERMASTER_PROXIES", "", []),
        ("QUARTERMASTER_HOME", '"/srv/our club" ', Path("/srv/our club")),
        ("QUARTERMASTER_HOME", "~/club", Path.home() / "club"),
        ("QUARTERMASTER_HOME", "", Path("/usual")),
        ("QUARTERMASTER_SECRET_KEY", "$PATH", "$PATH"),
        ("QUARTERMASTER_SECRET_KEY", "'k3y' ", "'k3y' "),
        ("QUARTERMASTER_SECRET_KEY", " ", ""),
        ("QUARTERMASTER_URL", "HTTPS://Club.Example:443/\r", "https://club.example"),
        ("QUARTERMASTER_URL", "http://club.example.:8000", "http://club.example:8000"),
        ("QUARTERMASTER_URL", "https://jäger.example", "https://xn--jger-loa.example"),
        ("QUARTERMASTER_URL", "http://[fd00::1]:8000", "http://[fd00::1]:8000"),
        ("QUARTERMASTER_DEBUG", "True", True),
        ("QUARTERMASTER_DEBUG", "off", False),
        ("QUARTERMASTER_LOG_LEVEL", "info ", "INFO"),
        ("QUARTERMASTER_LOG_LEVEL", "", "WARNING"),
        ("DATABASE_URL", "'postgres://gm:$k3y@db/club'", "postgres://gm:$k3y@db/club"),
        ("TZ", "Europe/london", "Europe/London"),
        ("TZ", ":america/new york", "America/New_York"),
        ("TZ", "utc", "UTC"),
    ],
)
def test_a_variable_is_read_as_it_was_meant(read, name, value, meant):
    assert read(name, value) == meant


@pytest.mark.parametrize(
    ("name", "value", "says"),
    [
        ("QUARTERMASTER_PROXIES", "10.0.0.5, caddy", "caddy is no address"),
        ("QUARTERMASTER_PROXIES", "10.0.0.5/24", "10.0.0.5/24 is no address"),
        ("QUARTERMASTER_PROXIES", "10.0.0.5,*", "* is no address"),
        ("QUARTERMASTER_HOME", "$HOME/club", "Write the path in full"),
        ("QUARTERMASTER_HOME", r"%APPDATA%\club", "Write the path in full"),
        ("QUARTERMASTER_HOME", "~nobody-at-all/club", "Write the path in full"),
        ("QUARTERMASTER_URL", "$ADDRESS", "must look like"),
        ("QUARTERMASTER_URL", "https://club.example/quartermaster", "must look like"),
        ("QUARTERMASTER_URL", "https://club.example?x=1", "must look like"),
        ("QUARTERMASTER_URL", "https://club.example:port", "must look like"),
        ("QUARTERMASTER_URL", "https://gm@club.example", "must look like"),
        ("QUARTERMASTER_URL", "https://one.example,two.example", "must look like"),
        ("QUARTERMASTER_URL", "https://[club", "must look like"),
        ("QUARTERMASTER_DEBUG", "ture", "on or off"),
        ("QUARTERMASTER_LOG_LEVEL", "verbose", "debug, info, warning"),
        ("DATABASE_URL", "$OTHER_URL", "must look like"),
        ("DATABASE_URL", "postgres://gm@db:port/club", "must look like"),
        ("TZ", "Europe/Londn", "Did you mean Europe/London?"),
        ("TZ", "UTC+2", "UTC+2 is no time zone"),
    ],
)
def test_one_that_cannot_be_is_refused_by_name_in_one_line(read, name, value, says):
    with pytest.raises(ImproperlyConfigured) as refusal:
        read(name, value)

    [line] = str(refusal.value).splitlines()
    assert line.startswith(name)
    assert says in line


def test_a_user_with_no_home_needs_only_to_name_a_data_folder(monkeypatch):
    monkeypatch.setattr(os, "environ", {"NAMED": "/data"})
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)
    usual = host.usual_data_folder()

    assert environment.folder("NAMED", usual) == Path("/data")
    with pytest.raises(ImproperlyConfigured, match="UNSET must be set"):
        environment.folder("UNSET", usual)


def test_a_misspelt_name_is_pointed_out_and_another_program_s_is_not(monkeypatch):
    names = ("QUARTERMASTER_PROXY", "QUARTERMASTER_URL", "QUARTERMASTER_SERVICE_HOST", "QUARTERMASTER_PORT")
    monkeypatch.setattr(os, "environ", dict.fromkeys(names, "x"))

    assert list(environment.misspelt()) == [
        "QUARTERMASTER_PROXY is ignored. Did you mean QUARTERMASTER_PROXIES?"
    ]


@pytest.mark.sweep
def test_the_settings_take_what_was_read(tmp_path):
    names = "SECRET_KEY", "TIME_ZONE", "CSRF_TRUSTED_ORIGINS"
    show = f"import json, quartermaster.settings as s; print(json.dumps([getattr(s, n) for n in {names}]))"

    shown = Installation.using("", tmp_path).run(
        *("shell", "--verbosity=0", "--command", show),
        QUARTERMASTER_SECRET_KEY="$k3y",
        QUARTERMASTER_URL="https://Club.Example:443",
        TZ="Europe/london",
    )

    assert json.loads(shown.stdout) == ["$k3y", "Europe/London", ["https://club.example"]]


@pytest.mark.sweep
def test_a_proxy_that_is_listed_after_a_space_is_believed(tmp_path):
    environ = {"QUARTERMASTER_URL": "https://[fd00::1]:8443", "QUARTERMASTER_PROXIES": "10.0.0.5, 127.0.0.1"}

    with Installation.prepared(tmp_path) as site, site.serving(**environ, QUARTERMASTER_DEBUGG="1") as server:
        assert server.get("/setup/", {"Host": "[fd00::1]:8443", "X-Forwarded-Proto": "https"}).status == 200
        assert server.log == "QUARTERMASTER_DEBUGG is ignored. Did you mean QUARTERMASTER_DEBUG?\n"
