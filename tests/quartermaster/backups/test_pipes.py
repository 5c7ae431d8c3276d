import os
import subprocess
from pathlib import Path

import pytest

from tests.quartermaster.backups.contents import refusal
from tests.servers import PATIENCE

pytestmark = pytest.mark.sweep


def piped(installation, *args, **streams):
    done = subprocess.run(
        [*installation.command, *args],
        env=installation.environ,
        cwd=installation.folder,
        **({"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams),
        text=True,
        timeout=PATIENCE,
    )
    done.stdout = done.stdout or ""
    return done


@pytest.mark.parametrize(("command", "stream"), [("backup", "stdout"), ("restore", "stdin")])
def test_a_terminal_is_no_pipe(empty, command, stream):
    ours, terminal = os.openpty()
    with os.fdopen(ours), os.fdopen(terminal):
        assert "-T" in refusal(piped(empty, command, "-", **{stream: terminal}))


def test_a_backup_that_is_cut_off_on_its_way_in_is_refused(empty, backup, tmp_path):
    (tmp_path / "half").write_bytes(backup.read_bytes()[:-100])

    with (tmp_path / "half").open() as half:
        assert "What was piped in is not" in refusal(piped(empty, "restore", "-", stdin=half))


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="This system has no full disk to write to.")
def test_a_full_disk_does_not_pass_for_success(original):
    with Path("/dev/full").open("w") as full:
        assert "No space left" in refusal(piped(original, "backup", "-", stdout=full))
