"""The Dockerfile's own commands, run outside Docker with a folder standing in for the image."""

import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.servers import CHECKOUT, PATIENCE, Installation

DOCKERFILE = (CHECKOUT / "Dockerfile").read_text().replace("\\\n", "")
COMPOSE = ["docker", "compose", "--env-file", os.devnull, "--file", CHECKOUT / "compose.yaml"]


def instruction(name, containing=""):
    [line] = [each for each in re.findall(rf"^{name} (.+)", DOCKERFILE, re.MULTILINE) if containing in each]
    return line


def copy_context(destination):
    rules = [line for line in (CHECKOUT / ".dockerignore").read_text().splitlines() if line[0] != "#"]
    assert rules[0] == "*"
    left_out = shutil.ignore_patterns(*(rule.removeprefix("**/") for rule in rules[1:] if rule[0] != "!"))
    destination.mkdir()
    for path in (CHECKOUT / rule[1:] for rule in rules if rule[0] == "!"):
        if path.is_dir():
            shutil.copytree(path, destination / path.name, ignore=left_out)
        else:
            shutil.copy(path, destination)


def base_image(folder):
    """A Python that borrows this one's packages, so as to download nothing, but cannot see the checkout."""
    venv.create(folder, symlinks=True)
    paths = sysconfig.get_paths("venv", {"base": folder})
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    # pip reads the second backwards: this is how to turn isolation off.
    return {"PATH": paths["scripts"], "PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "0", "PYTHONPATH": ""}


@pytest.fixture
def image(tmp_path):
    assert instruction("COPY") == ". /src"
    copy_context(tmp_path / "src")
    with Installation.empty(tmp_path) as image:
        image.environ |= base_image(tmp_path / "python")
        image.command = []
        install = shlex.split(instruction("RUN", "pip install"))
        result = image.run(*(re.sub("^/src", "./src", word) for word in install))
        assert result.returncode == 0, result.stderr
        shutil.rmtree(tmp_path / "src")
        yield image


def on_a_free_port(*commands):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = str(spare.getsockname()[1])
    moved = (each.replace(instruction("EXPOSE"), port).replace("0.0.0.0", "127.0.0.1") for each in commands)
    return [json.loads(each) for each in moved]


@pytest.mark.sweep
def test_the_image_installs_serves_reports_its_health_and_stops_when_docker_asks(image):
    start, health = on_a_free_port(instruction("CMD"), instruction("HEALTHCHECK").partition(" CMD ")[2])
    proxied = {"Host": "club.example", "X-Forwarded-Proto": "https"}

    with image.started_by([*start, "--demo"], QUARTERMASTER_URL="https://club.example") as server:
        page = server.get("/setup/", proxied).body.decode()
        statuses = {server.get(path).status for path in re.findall(r'"(/static/[^"#]+)', page)}
        assert image.run(*health).returncode == 0

        server.process.terminate()
        assert (server.process.wait(PATIENCE), server.log) == (0, "")

    assert image.run(*health).returncode == 1
    assert server.setup_link.startswith("https://club.example/setup/")
    assert "Make the first account" in page
    assert statuses == {200}


def test_the_image_runs_as_the_owner_of_its_volume_who_is_not_root():
    user, volume = instruction("USER"), instruction("VOLUME")

    assert int(user) > 0
    assert re.search(rf"--uid {user} .*?(\w+) && install -d -o \1 .*{volume}$", instruction("RUN", "useradd"))
    assert instruction("ENV") == f"QUARTERMASTER_HOME={volume}"
    assert instruction("WORKDIR") == volume


def compose(*args, **environ):
    environ |= {name: os.environ[name] for name in ("PATH", "HOME", "DOCKER_CONFIG") if name in os.environ}
    return subprocess.run([*COMPOSE, *args], env=environ, capture_output=True, text=True)


def test_compose_has_no_default_password_and_gives_both_services_the_one_it_is_given():
    if not shutil.which("docker") or compose("version").returncode:
        pytest.skip("Docker Compose is not installed.")
    url = {"QUARTERMASTER_URL": "https://club.example"}

    refused = compose("config", **url)
    services = json.loads(compose("config", "--format=json", POSTGRES_PASSWORD="a/b@c", **url).stdout)[
        "services"
    ]

    assert refused.returncode
    assert "POSTGRES_PASSWORD" in refused.stderr
    assert services["app"]["environment"]["PGPASSWORD"] == "a/b@c"
    assert services["database"]["environment"]["POSTGRES_PASSWORD"] == "a/b@c"
    assert "ports" not in services["database"]
