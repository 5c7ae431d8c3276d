"""The commands in the manual, typed as they are written."""

import os
import re
import shlex
import subprocess

import pytest

from tests.manual import checkout_after_make_run, example, write_script
from tests.servers import CHECKOUT, PATIENCE, Installation

# The container's commands start in its volume, and share no folder with whoever typed them.
DOCKER = """
case "$*" in
  "compose stop app") mv running stopped ;;
  "compose start app") mv stopped running ;;
  "compose exec -T app quartermaster "*) test -e running && shift 5 && cd {volume} && {app} "$@" ;;
  "compose run --rm -T app quartermaster "*) test -e stopped && shift 6 && cd {volume} && {app} "$@" ;;
  *) exit 64 ;;
esac"""


def test_no_example_expects_the_command_to_be_on_the_path():
    commands = "|".join(
        each.stem for each in (CHECKOUT / "quartermaster/management/commands").glob("[a-z]*.py")
    )
    bare = re.compile(rf"(?:^|\$\(|`)quartermaster (?:check|{commands}) .*", re.MULTILINE)
    pages = [CHECKOUT / "README.md", *(CHECKOUT / "docs").glob("*.md")]

    assert [found for page in pages for found in bare.findall(page.read_text("utf-8"))] == []


@pytest.fixture
def site(tmp_path):
    with Installation.prepared(tmp_path) as site:
        site.token("before")
        yield site


def typed(script, site, folder, path=os.defpath):
    environ = site.environ | {"PATH": path}
    return subprocess.run(
        ["sh", "-ec", script], cwd=folder, env=environ, capture_output=True, text=True, timeout=PATIENCE
    )


def restoring(heading, backup):
    return re.sub(r"quartermaster-[\d-]+\.zip", backup.name, example(heading))


def has_user(site, name):
    return site.run("token", name).returncode == 0


@pytest.mark.sweep
def test_after_make_run_it_backs_up_and_restores(site, tmp_path):
    checkout = checkout_after_make_run(site)

    assert typed(example("Backing up"), site, checkout).stderr == ""

    [backup] = checkout.glob("*.zip")
    (tmp_path / "new").mkdir()
    with Installation.empty(tmp_path / "new") as new:
        assert typed(restoring("Restoring", backup), new, checkout).stderr == ""
        assert has_user(new, "before")


@pytest.mark.sweep
def test_in_docker_it_backs_up_to_a_private_file_outside_and_restores_from_it(site, tmp_path):
    outside = tmp_path / "outside"
    docker = DOCKER.format(volume=site.home, app=shlex.join(site.command))
    write_script(outside / "docker", docker)
    (outside / "running").touch()
    path = f"{outside}:{os.defpath}"

    made = typed(example("Backing up in Docker"), site, outside, path)
    [backup] = outside.glob("*.zip")
    site.token("after")
    again = typed(example("Backing up in Docker"), site, outside, path)
    restored = typed(restoring("Restoring in Docker", backup), site, outside, path)

    assert (made.returncode, made.stderr) == (0, "")
    assert backup.stat().st_mode & 0o777 == 0o600
    assert "exists" in again.stderr
    assert (restored.returncode, restored.stderr) == (0, "")
    assert (outside / "running").exists()
    assert (has_user(site, "before"), has_user(site, "after")) == (True, False)
    assert list(site.home.glob(".*")) == []
