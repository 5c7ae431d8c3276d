"""No column changes, so SQLite is spared copying the whole log."""

from django.db import migrations, models

from campaign.models.journal import Unspaced


class Migration(migrations.Migration):
    dependencies = [("campaign", "0009_finding_the_regulars")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField("entry", name, models.JSONField(default=list, encoder=Unspaced))
                for name in ("rows", "working")
            ]
        )
    ]
