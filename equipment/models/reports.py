from django.db import models

from campaign.models import Game, Recorded
from equipment.models.items import Item
from equipment.models.maintenance import TITLE_LENGTH, Adjustment, FaultTest, RepairAttempt


class Wreck(Recorded):
    """An item that was destroyed while a game was open. It is a loss even once it has been thrown away."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="wrecks")
    item = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="+")
    title = models.CharField(max_length=TITLE_LENGTH)
    audience = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["created_at", "id"]


class FiledReport(Recorded):
    """What a report says of the gear, written out so that it outlasts the gear. Lines are as in the log."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    # Null for a report filed by release 0.1, whose lines are in the log.
    lines = models.JSONField(null=True, blank=True)
    # A line for each item that is out of action, by its id. It follows the items until the next game.
    outstanding = models.JSONField(default=dict, blank=True)

    keyed = ("outstanding",)
    derived = ("outstanding",)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game"], name="one_report_each")]

    def makes_sense(self) -> bool:
        """A filing cannot be redone once the wizard has gone on without it."""
        later = (
            FaultTest.objects.filter(downtime__game=self.game, created_at__gt=self.created_at),
            RepairAttempt.objects.filter(game=self.game, created_at__gt=self.created_at),
            Adjustment.objects.filter(game=self.game, created_at__gt=self.created_at),
            self.game.used_items.all(),
        )
        return self.lines is None or not any(rows.exists() for rows in later)
