"""Machines for which the PostgreSQL driver has no wheel."""

import tomllib

import pytest
from packaging.requirements import Requirement

from tests.servers import CHECKOUT, Installation

NEEDED = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["dependencies"]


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
