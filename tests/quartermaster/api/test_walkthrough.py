import os
import re
import shutil
import subprocess

import pytest

from tests.manual import checkout_after_make_run
from tests.servers import CHECKOUT, PATIENCE, Installation

pytestmark = pytest.mark.sweep


def test_the_examples_print_what_the_walkthrough_says(tmp_path):
    if not all(map(shutil.which, ("bash", "curl", "jq"))):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("The walk-through needs bash, curl and jq on PATH.")
    text = (CHECKOUT / "docs/api-walkthrough.md").read_text()
    lines = "".join(re.findall(r"```console\n(.*?)```", text, re.DOTALL)).splitlines()
    commands = [line.removeprefix("$ ") for line in lines if line.startswith("$ ")]

    with Installation.empty(tmp_path) as site, site.serving() as server:
        script = ["set -eo pipefail", *commands]
        ran = subprocess.run(
            ["bash", "-c", "\n".join(script)],
            cwd=checkout_after_make_run(site),
            env=site.environ | {"SERVER": server.url, "no_proxy": "127.0.0.1"},
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    assert commands
    assert (ran.returncode, ran.stderr) == (0, "")
    assert ran.stdout.splitlines() == [line for line in lines if not line.startswith("$ ")]
