import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from tests.servers import CHECKOUT


def python(*args):
    subprocess.run([sys.executable, *args], check=True)


def install_wheel(folder):
    """Into a new environment that borrows this one's dependencies, but cannot see the checkout."""
    python("-m", "build", "--no-isolation", "--outdir", folder / "dist", CHECKOUT)
    [wheel] = (folder / "dist").glob("*.whl")
    venv.create(folder / "venv", symlinks=True)
    python("-m", "pip", "--python", folder / "venv", "install", "--no-deps", "--no-index", wheel)
    paths = sysconfig.get_paths("venv", {"base": folder / "venv"})
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return Path(paths["scripts"], "quartermaster")


def test_a_wheel_serves_pages_static_files_and_the_demo(installation, tmp_path):
    installation.command = [install_wheel(tmp_path)]

    with installation.serving("--demo", PYTHONPATH="") as server:
        page = server.get("/setup/").body.decode()
        statuses = {server.get(path).status for path in re.findall(r'"(/static/[^"#]+)', page)}

    assert "Make the first account" in page
    assert statuses == {200}
