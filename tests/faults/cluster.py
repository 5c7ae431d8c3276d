"""A PostgreSQL that a test owns, and so may stop."""

import os
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass

from tests.servers import CHECKOUT

WITH_POSTGRES = CHECKOUT / "tools" / "with-postgres"


@dataclass
class Cluster:
    url: str
    folder: str
    pg_ctl: str

    @classmethod
    @contextmanager
    def started(cls):
        """It goes when its input closes, even if the tests are killed."""
        report = 'printf "%s\\n" "$DATABASE_URL" "$PGDATA" "$PG_CTL"; cat'
        command = [WITH_POSTGRES, "--no-fsync", "sh", "-c", report]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
            details = [process.stdout.readline().strip() for _ in range(3)]
            assert all(details), "PostgreSQL did not start."
            yield cls(*details)

    @contextmanager
    def stopped(self):
        self._control("stop")
        try:
            yield
        finally:
            self._control("start")

    def _control(self, verb):
        as_owner = ["runuser", "--user", "postgres", "--"] if os.geteuid() == 0 else []
        command = [*as_owner, self.pg_ctl, verb, "--pgdata", self.folder, "--log", "log", "--silent"]
        subprocess.run(command, cwd=self.folder, check=True)
