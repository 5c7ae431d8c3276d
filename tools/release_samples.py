"""Writes this release's samples, which every later release must keep opening, into tests/releases/."""

import gzip
import json
import os
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import django

RELEASE = ".".join(version("quartermaster").split(".")[:2])
RELEASES = Path(__file__).parent.parent / "tests" / "releases"


# These import late, because Django has to be set up first.
def write_demo(folder: Path) -> None:
    from quartermaster.archive.writing import campaign_archive
    from quartermaster.backups.making import back_up
    from tools.sample_table import facts_of, lay_table

    fighting = lay_table()
    keep(folder, facts_of(fighting))
    back_up(folder / "backup.zip")
    compress(json.dumps(campaign_archive(fighting)).encode(), folder / "archive.json.gz")


def write_in_play(folder: Path) -> None:
    from campaign.models import Campaign
    from quartermaster.archive.writing import campaign_archive
    from tools.sample_play import play_scenes

    facts = play_scenes()
    keep(folder, facts)
    campaigns = {name: Campaign.objects.get(id=scene["campaign"]) for name, scene in facts["scenes"].items()}
    archives = {name: campaign_archive(campaign) for name, campaign in campaigns.items()}
    compress(json.dumps(archives).encode(), folder / "archives.json.gz")


def keep(folder: Path, facts: dict[str, Any]) -> None:
    from django.db import connection

    connection.cursor().execute("VACUUM")
    connection.close()
    folder.mkdir(parents=True)
    compress(Path(connection.settings_dict["NAME"]).read_bytes(), folder / "quartermaster.sqlite3.gz")
    (folder / "facts.json").write_text(json.dumps(facts, indent=1) + "\n")


def compress(data: bytes, path: Path) -> None:
    path.write_bytes(gzip.compress(data, mtime=0))


def main() -> None:
    samples = {RELEASES / RELEASE: write_demo, RELEASES / "in_play" / RELEASE: write_in_play}
    missing = [folder for folder in samples if not folder.exists()]
    if not missing:
        sys.exit(f"Release {RELEASE} has its samples. Raise the version in pyproject.toml first.")
    with TemporaryDirectory() as home:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="quartermaster.settings",
            QUARTERMASTER_HOME=home,
            QUARTERMASTER_RATE_LIMITS="requests=0",
            DATABASE_URL="",
        )
        django.setup()
        from django.core.management import call_command

        from quartermaster import installation

        installation.migrate()
        for folder in missing:
            samples[folder](folder)
            call_command("flush", interactive=False)


if __name__ == "__main__":
    main()
