import pytest

from tests.quartermaster.backups.contents import FILL, shell
from tests.servers import Installation


@pytest.fixture(scope="package")
def original(tmp_path_factory):
    """An installation in use, which tests leave as it is."""
    with Installation.empty(tmp_path_factory.mktemp("original")) as installation:
        shell(installation, FILL)
        yield installation


@pytest.fixture(scope="package")
def backup(original):
    done = original.run("backup", "backup.zip")
    assert done.returncode == 0, done.stderr
    return original.folder / "backup.zip"


@pytest.fixture
def empty(tmp_path):
    with Installation.empty(tmp_path) as installation:
        yield installation
