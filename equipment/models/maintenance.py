from django.db import models

from campaign.models import Character, Game, Recorded, Side
from campaign.models.base import choices_of
from campaign.models.games import AfterGame
from equipment.models.items import Item
from rules.power import PowerChange


class Downtime(AfterGame):
    """A side's circumstances after a game that it took part in. They last until its next."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="downtimes")
    side = models.ForeignKey(Side, models.CASCADE, related_name="downtimes")
    fault_tests = models.BooleanField("fault tests apply", default=True)
    recharge = models.BooleanField("recharging facilities are at hand", default=False)
    power_source = models.BooleanField("a makeshift power source is at hand", default=False)
    tools_at_hand = models.BooleanField("tools are at hand, even with no toolkit", default=False)
    time_for_repairs = models.BooleanField("there is time for repairs", default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "side"], name="one_downtime_each")]

    @property
    def switches(self) -> dict[str, bool]:
        return {name: getattr(self, name) for name in SWITCHES}


SWITCHES = ("fault_tests", "recharge", "power_source", "tools_at_hand", "time_for_repairs")


class FaultTest(Recorded):
    """An item has had its one test after a game. With no roll, it was mended before its turn came."""

    downtime = models.ForeignKey(Downtime, models.CASCADE, related_name="tests")
    item = models.ForeignKey(Item, models.CASCADE, related_name="fault_tests")
    roll = models.PositiveSmallIntegerField(null=True, blank=True)
    failed = models.BooleanField(default=False)

    class Meta:
        ordering = ["created_at", "id"]


class PowerMark(AfterGame):
    """What the end of a game did to an item's power, kept so that going back a step can revise it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="power_marks")
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    change = models.CharField(max_length=20, choices=choices_of(PowerChange))
    before = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "item"], name="one_power_mark_each")]


class RepairAttempt(Recorded):
    # Empty before the side's first game.
    downtime = models.ForeignKey(Downtime, models.CASCADE, null=True, related_name="attempts")
    by = models.ForeignKey(Character, models.CASCADE, related_name="repair_attempts")
    # Throwing the item away gives no attempt back.
    item = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="+")
    keeper = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    counted = models.BooleanField()


class Familiarity(Recorded):
    """The GM's ruling that a character does, or does not, know a given item."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    item = models.ForeignKey(Item, models.CASCADE, related_name="familiarities")
    knows = models.BooleanField()

    class Meta:
        verbose_name_plural = "familiarities"
        constraints = [models.UniqueConstraint(fields=["character", "item"], name="one_ruling_each")]
