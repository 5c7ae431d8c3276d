"""Machines unlike the one that runs the tests. Each is played by changing what the system answers."""

import errno
import socket
import tomllib

import pytest
from django.core.management import CommandError
from packaging.requirements import Requirement

from quartermaster.management.commands.serve import listen
from tests.servers import CHECKOUT, Installation

NEEDED = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["dependencies"]
EXFAT = """
import sys

def refuse(event, arguments):
    if event in ("os.link", "os.symlink", "os.chmod", "os.chown"):
        raise PermissionError(1, "Operation not permitted")

sys.addaudithook(refuse)
"""
LAPTOP = """
import ifaddr, pathlib

wi_fi = pathlib.Path("wi-fi")
ifaddr.get_adapters = lambda: [
    ifaddr.Adapter(ip, ip, [ifaddr.IP(ip, 24, ip)]) for ip in ("127.0.0.1", *wi_fi.read_text().split())
]
"""


@pytest.mark.parametrize(
    ("sys_platform", "platform_machine", "platform_release", "has_wheel"),
    [
        pytest.param("linux", "x86_64", "6.8.0-45-generic", True, id="a Linux PC"),
        pytest.param("linux", "aarch64", "6.10.14-linuxkit", True, id="Docker on a Mac"),
        pytest.param("darwin", "arm64", "24.1.0", True, id="a Mac"),
        pytest.param("win32", "AMD64", "11", True, id="a Windows PC"),
        pytest.param("win32", "ARM64", "11", False, id="ARM Windows"),
        pytest.param("linux", "armv7l", "6.6.51+rpt-rpi-v7", False, id="a 32-bit Pi"),
        pytest.param("linux", "aarch64", "6.6.51+rpt-rpi-v8", False, id="a 32-bit Pi with a 64-bit kernel"),
        pytest.param("linux", "aarch64", "6.1.21-v8+", False, id="the same, older"),
    ],
)
def test_the_compiled_driver_is_asked_for_only_where_it_has_a_wheel(
    sys_platform, platform_machine, platform_release, has_wheel
):
    machine = {
        "sys_platform": sys_platform,
        "platform_machine": platform_machine,
        "platform_release": platform_release,
    }
    asked = [each for each in map(Requirement, NEEDED) if not each.marker or each.marker.evaluate(machine)]

    assert any("binary" in each.extras for each in asked) == has_wheel


@pytest.fixture
def driverless(tmp_path):
    """Told to use a build that is not installed, psycopg fails to import, as it does without libpq."""
    installation = Installation.using("", tmp_path)
    installation.environ["PSYCOPG_IMPL"] = "c"
    return installation


@pytest.mark.sweep
def test_sqlite_needs_no_driver(driverless):
    with driverless.serving() as server:
        gm = server.client(driverless.token("gm"))
        campaign = gm.post("/campaigns/", name="Vraks", system="inquisitor")

        gm.follow(f"/campaigns/{campaign['id']}/").close()
        assert server.log == ""


@pytest.mark.sweep
def test_postgresql_without_a_driver_gets_one_line(driverless):
    refused = driverless.run("serve", "--port=0", DATABASE_URL="postgres://club@127.0.0.1:1/club")

    [line] = refused.stderr.splitlines()
    assert "libpq" in line


def play(installation, machine):
    installation.command[1:] = ["-c", f"{machine}\nfrom quartermaster.cli import main\nmain()"]


@pytest.mark.sweep
def test_a_data_folder_needs_neither_links_nor_permissions(tmp_path):
    with Installation.empty(tmp_path) as stick:
        play(stick, EXFAT)

        with stick.serving() as server:
            assert server.get("/setup/").status == 200
            stick.token("gm")
            assert stick.run("backup", "backup.zip").stderr == ""
            assert server.stop() == 0

        assert stick.run("restore", "backup.zip", "--replace").stderr == ""


@pytest.mark.sweep
def test_the_server_follows_a_laptop_to_another_wi_fi(tmp_path):
    (tmp_path / "wi-fi").write_text("192.168.1.23")
    (tmp_path / "next").write_text("10.0.0.5")
    with Installation.prepared(tmp_path) as laptop:
        play(laptop, LAPTOP)

        with laptop.serving("--lan") as server:
            gm, port = server.client(laptop.token("gm")), server.url.rpartition(":")[2]
            campaign = gm.post("/campaigns/", name="Vraks", system="inquisitor")["id"]
            assert server.get("/healthz", {"Host": "10.0.0.5"}).status == 400

            (tmp_path / "next").replace(tmp_path / "wi-fi")

            assert server.get("/healthz", {"Host": "10.0.0.5"}).status == 200
            assert gm.post(f"/campaigns/{campaign}/invitations/")["url"].startswith(
                f"http://10.0.0.5:{port}/"
            )
            assert server.process.stdout.readline() == (
                f"The network has changed. Phones on this network can open http://10.0.0.5:{port}/\n"
            )


@pytest.mark.parametrize(
    ("number", "words", "said"),
    [
        (10048, "Only one usage of each socket address is normally permitted", "The port is in use"),
        (10049, "The requested address is not valid in its context", "not valid in its context"),
    ],
)
def test_windows_says_why_it_cannot_listen(monkeypatch, number, words, said):
    def bind(self, address):
        raise OSError(number, words)

    monkeypatch.setattr(errno, "EADDRINUSE", 10048)
    monkeypatch.setattr(socket.socket, "bind", bind)

    with pytest.raises(CommandError, match=rf"^Cannot listen on 127.0.0.1:8000 \([^()]*{said}[^()]*\)\. Try"):
        listen("127.0.0.1", 8000)


def test_a_host_that_is_no_address_gets_one_line():
    with pytest.raises(CommandError, match="not an address"):
        listen("127..1", 0)
