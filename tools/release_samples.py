"""Writes this release's samples, which every later release must keep opening, into tests/releases/."""

import gzip
import json
import os
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import django

RELEASE = ".".join(version("quartermaster").split(".")[:2])
FOLDER = Path(__file__).parent.parent / "tests" / "releases" / RELEASE


def write(folder: Path) -> None:
    # These need Django to be set up.
    from django.db import connection

    from quartermaster import installation
    from quartermaster.archive.writing import campaign_archive
    from quartermaster.backups.making import back_up
    from tools.sample_table import facts_of, lay_table

    installation.migrate()
    fighting = lay_table()
    connection.cursor().execute("VACUUM")
    connection.close()
    folder.mkdir(parents=True, exist_ok=True)
    compress(Path(connection.settings_dict["NAME"]).read_bytes(), folder / "quartermaster.sqlite3.gz")
    back_up(folder / "backup.zip")
    compress(json.dumps(campaign_archive(fighting)).encode(), folder / "archive.json.gz")
    (folder / "facts.json").write_text(json.dumps(facts_of(fighting), indent=1) + "\n")


def compress(data: bytes, path: Path) -> None:
    path.write_bytes(gzip.compress(data, mtime=0))


def main() -> None:
    with TemporaryDirectory() as home:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="quartermaster.settings", QUARTERMASTER_HOME=home, DATABASE_URL=""
        )
        django.setup()
        write(FOLDER)


if __name__ == "__main__":
    main()
