"""Writes what this release offers, which every later release must go on offering."""

import gzip
import json
import os
import sys
from pathlib import Path

import django

from tools.release_samples import RELEASE


def snapshot():
    # These need Django to be set up.
    from rules.systems import systems
    from tests.releases.surface.offers import promised
    from tests.releases.surface.product import SECTIONS
    from tests.releases.surface.prompts import kinds_of_prompt
    from tests.rules.combat.random_fights import MOST_STEPS

    # The tests play for longer, so that they are sure to meet again whatever this meets.
    prompts = {key: list(kinds_of_prompt(system(), MOST_STEPS // 5))[-1] for key, system in systems().items()}
    return {name: promised(section()) for name, section in SECTIONS.items()} | {"prompts": prompts}


if __name__ == "__main__":
    file = Path(__file__).with_name(f"{RELEASE}.json.gz")
    if file.exists():
        sys.exit(f"Release {RELEASE} has its snapshot. Raise the version in pyproject.toml first.")
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DATABASE_URL="")
    django.setup()
    file.write_bytes(gzip.compress(json.dumps(snapshot(), indent=1, sort_keys=True).encode(), mtime=0))
