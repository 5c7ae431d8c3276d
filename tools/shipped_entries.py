"""Records today's starting entries, so that later releases can tell which a GM has not edited."""

import json
import os

import django

from rules.systems import systems


# These import late, because Django has to be set up first.
def unrecorded() -> dict[str, dict[str, str]]:
    """By game and slug: the digest of each entry that no release has shipped as it now is."""
    from equipment.upgrade.shipped import entry_digest, starting_entries, was_shipped

    found = {}
    for key, game in systems().items():
        rules = game()
        digests = {slug: entry_digest(rules, each) for slug, each in starting_entries(rules).items()}
        if new := {slug: each for slug, each in digests.items() if not was_shipped(rules, slug, each)}:
            found[key] = new
    return found


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quartermaster.settings")
    django.setup()
    from equipment.upgrade.shipped import RECORD, record

    if release := unrecorded():
        grown = record() | {"releases": [*record()["releases"], release]}
        RECORD.write_text(json.dumps(grown, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
