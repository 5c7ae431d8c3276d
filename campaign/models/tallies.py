from django.db import models


class Tally(models.Model):
    """What several processes have counted towards one rate limit, in one minute."""

    key = models.TextField(primary_key=True)
    minute = models.PositiveIntegerField()
    count = models.PositiveIntegerField()

    class Meta:
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return self.key
