from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="moment",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="relies_on",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="entry",
            name="rights",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="mention",
            name="removed_hidden",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="mention",
            index=models.Index(
                condition=models.Q(("removed_hidden", True)), fields=["entry"], name="removed_hidden"
            ),
        ),
    ]
