from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0004_house_qualities"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="offers_seen",
            field=models.JSONField(blank=True, default=list, editable=False),
        ),
        migrations.AddField(
            model_name="campaign",
            name="stocked_with",
            field=models.JSONField(blank=True, default=list, editable=False),
        ),
    ]
