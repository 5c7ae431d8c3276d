"""Real `quartermaster` processes, each set with an empty data folder and database of its own."""

import json
import os
import re
import secrets
import signal
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection
from pathlib import Path
from tempfile import NamedTemporaryFile
from urllib.parse import urlsplit

import psycopg
import pytest

CHECKOUT = Path(__file__).parent.parent
PATIENCE = 120
ON_POSTGRESQL = os.environ.get("DATABASE_URL", "").startswith("postgres")


@dataclass
class Client:
    """Someone who uses a real server's API."""

    address: str
    token: str

    def open(self, method, path, body=None, **headers):
        connection = HTTPConnection(self.address, timeout=PATIENCE)
        headers |= {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        # With this, the response owns the socket, and closing it closes both.
        headers["Connection"] = "close"
        connection.request(method, f"/api/v1{path}", None if body is None else json.dumps(body), headers)
        return connection.getresponse()

    def call(self, method, path, body=None):
        with self.open(method, path, body) as response:
            answer = json.loads(response.read() or "null")
        assert response.status < 300, answer
        return answer

    def get(self, path):
        return self.call("GET", path)

    def post(self, path, /, **body):
        return self.call("POST", path, body)


@dataclass
class Server:
    process: subprocess.Popen
    banner: str
    log_file: Path

    @property
    def url(self):
        """With no slash at the end."""
        return re.search(r"running at (\S+)/", self.banner)[1]

    @property
    def setup_link(self):
        return re.search(r"first account at (\S+)", self.banner)[1]

    @property
    def log(self):
        return self.log_file.read_text()

    def get(self, path, headers=None):
        """Follows no redirect. The response has its `body`."""
        connection = HTTPConnection(urlsplit(self.url).netloc, timeout=PATIENCE)
        connection.request("GET", path, headers=headers or {})
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def client(self, token):
        return Client(urlsplit(self.url).netloc, token)

    def stop(self):
        """Presses Ctrl-C, and gives the exit status."""
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(PATIENCE)


@dataclass
class Installation:
    folder: Path
    environ: dict[str, str]
    command: list[str] = field(default_factory=lambda: [sys.executable, "-m", "quartermaster"])

    @classmethod
    @contextmanager
    def empty(cls, folder):
        with _empty_database() as database_url:
            own = {"QUARTERMASTER_HOME": str(folder / "data"), "DATABASE_URL": database_url}
            real = {"DJANGO_SETTINGS_MODULE": "quartermaster.settings", "PYTHONPATH": str(CHECKOUT)}
            yield cls(folder, os.environ | own | real)

    @property
    def home(self):
        return Path(self.environ["QUARTERMASTER_HOME"])

    def run(self, *args, **environ):
        return subprocess.run(
            [*self.command, *args],
            cwd=self.folder,
            env=self.environ | environ,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def token(self, name):
        return self.run("token", name, "--create").stdout.strip()

    @contextmanager
    def serving(self, *args, **environ):
        with (
            NamedTemporaryFile(dir=self.folder, suffix=".log", delete=False) as log,
            subprocess.Popen(
                [*self.command, "serve", "--port", "0", *args],
                cwd=self.folder,
                env=self.environ | environ,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            ) as process,
        ):
            try:
                yield Server(process, _banner(process, Path(log.name)), Path(log.name))
            finally:
                process.terminate()
                # pytest shows this if the test fails.
                print(Path(log.name).read_text(), file=sys.stderr)


def _banner(process, log_file):
    banner = ""
    for line in process.stdout:
        banner += line
        if "Ctrl-C" in line:
            return banner
    pytest.fail(f"The server did not start:\n{banner}{log_file.read_text()}")


@contextmanager
def _empty_database():
    if not ON_POSTGRESQL:
        yield ""
        return
    url, name = os.environ["DATABASE_URL"], f"test_server_{secrets.token_hex(6)}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(url)._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
