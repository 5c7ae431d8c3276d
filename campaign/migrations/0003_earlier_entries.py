"""Gives the entries of release 0.1 what undo and the log now ask of them."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def record_rights(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """A player is taken to have acted as the characters concerned whom they play, or else for their side."""
    database = editor.connection.alias
    entries = apps.get_model("campaign", "Entry").objects.using(database)
    for member in apps.get_model("campaign", "Member").objects.using(database).filter(role="player"):
        played = set(member.controls.values_list("character", flat=True))
        theirs = entries.filter(campaign=member.campaign_id, user=member.user_id, undoable=True)
        for entry in list(theirs.only("characters", "rows")):
            own = sorted(played.intersection(entry.characters))
            stash = any(
                (each["before"] or each["after"]).get("side_id") == member.side_id for each in entry.rows
            )
            if own or (stash and not entry.characters):
                entries.filter(id=entry.id).update(rights={"controls": own or [member.side_id], "sees": []})


def mark_hidden_deletions(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    database = editor.connection.alias
    characters = apps.get_model("campaign", "Character").objects.using(database)
    mentions = apps.get_model("campaign", "Mention").objects.using(database)
    told_nobody = mentions.filter(entry__kind="character.delete", entry__audience="", entry__undone=False)
    told_nobody.exclude(subject__in=characters.values("id")).update(removed_hidden=True)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0002_undo_rights")]

    operations = [
        migrations.RunPython(record_rights, migrations.RunPython.noop),
        migrations.RunPython(mark_hidden_deletions, migrations.RunPython.noop),
    ]
