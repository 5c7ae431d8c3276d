"""Entries stay undoable through an upgrade, unless it changes the very columns that they would put back."""

import sys
from importlib import invalidate_caches
from pathlib import Path
from shutil import copytree, ignore_patterns

import pytest

import campaign.migrations
from campaign.errors import Conflict
from campaign.rows import latest_migration
from campaign.services.characters import edit_character
from campaign.undo import undo
from campaign.undoing import upgrades
from tests.cast import reloaded
from tests.scenes import log_of, refused

MIGRATION = """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("campaign", "{after}")]
    operations = [{operation}]
"""


@pytest.fixture
def upgrade(tmp_path, settings, monkeypatch):
    """Adds a migration to a copy of the real ones. The tables stay as they are."""

    def add(operation):
        folder = tmp_path / "later_migrations"
        copytree(Path(campaign.migrations.__file__).parent, folder, ignore=ignore_patterns("__pycache__"))
        text = MIGRATION.format(after=latest_migration("campaign"), operation=operation)
        (folder / "9999_later.py").write_text(text)
        monkeypatch.syspath_prepend(tmp_path)
        settings.MIGRATION_MODULES = {"campaign": folder.name}
        forget()

    def forget():
        for name in [name for name in sys.modules if name.startswith("later_migrations")]:
            del sys.modules[name]
        invalidate_caches()
        latest_migration.cache_clear()
        upgrades._lost_since.cache_clear()

    yield add
    forget()


@pytest.mark.parametrize(
    "operation",
    [
        "",
        'migrations.AddField("character", "origin", models.TextField(default=""))',
        'migrations.AlterField("character", "role", models.TextField())',
        'migrations.RemoveField("character", "notes")',
    ],
)
def test_an_entry_is_undone_after_a_migration_that_spares_its_columns(table, upgrade, operation):
    kael = table.character()
    entry = edit_character(table.actor(), kael, {"role": "Scout"})

    upgrade(operation)

    assert log_of(table)[0].can_undo
    undo(table.actor(), entry)
    assert reloaded(kael).role == ""


@pytest.mark.parametrize(
    "operation",
    [
        'migrations.RemoveField("character", "role")',
        'migrations.RenameField("character", "role", "calling")',
        'migrations.AlterField("character", "role", models.JSONField())',
    ],
)
def test_the_button_and_the_refusal_agree_when_its_own_column_has_changed(table, upgrade, operation):
    entry = edit_character(table.actor(), table.character(), {"role": "Scout"})

    upgrade(operation)

    assert not log_of(table)[0].can_undo
    with refused(Conflict, "upgraded"):
        undo(table.actor(), entry)
