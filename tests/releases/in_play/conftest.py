import gzip
import json
from pathlib import Path

import pytest
from django.apps import apps
from django.db import DEFAULT_DB_ALIAS

from campaign.models import User
from quartermaster.backups import databases
from tests.quartermaster.world import rolled_back


@pytest.fixture(
    scope="module", params=sorted(Path(__file__).parent.glob("[0-9]*")), ids=lambda path: path.name
)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def facts(release):
    return json.loads((release / "facts.json").read_text())


@pytest.fixture(scope="module")
def upgraded(release, tmp_path_factory, django_db_setup, django_db_blocker):
    """The release's database is migrated once for the whole file, and its rows copied into the tests' own."""
    file = tmp_path_factory.mktemp("upgraded") / "quartermaster.sqlite3"
    file.write_bytes(gzip.decompress((release / "quartermaster.sqlite3.gz").read_bytes()))
    with django_db_blocker.unblock():
        databases.migrate_file(file)
        with rolled_back():
            with databases.opened(file):
                databases.replace_rows(apps, source=databases.SCRATCH, target=DEFAULT_DB_ALIAS)
            yield


@pytest.fixture
def people(upgraded, facts, db):
    return {role: User.objects.named(name).get() for role, name in facts["people"].items()}
