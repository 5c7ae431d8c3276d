import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PLUGIN = "tools/hidden_names.py"
TAUNT = """\
from rules.sheet import Sheet

def taunt(crowd: list[Sheet]) -> list[str]:
    discreet = [f"{each} waves {each.gear[0].name}." for each in crowd]
    return discreet + [f"{each.name} jeers." for each in crowd]
"""


def test_the_type_check_looks_for_real_names():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))

    assert PLUGIN in settings["tool"]["mypy"]["plugins"]


@pytest.mark.sweep
def test_a_rule_that_reads_a_real_name_fails_the_type_check_and_an_app_does_not(tmp_path):
    shutil.copytree(ROOT / "rules", tmp_path / "rules", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "mypy.ini").write_text(f"[mypy]\nplugins = {ROOT / PLUGIN}\n")
    for path in ("rules/taunt.py", "page.py"):
        (tmp_path / path).write_text(TAUNT)

    command = [sys.executable, "-m", "mypy", "--no-error-summary", "rules/taunt.py", "page.py"]
    [error] = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, check=False
    ).stdout.splitlines()

    assert "taunt.py:5: error" in error
    assert error.endswith("[hidden-name]")
