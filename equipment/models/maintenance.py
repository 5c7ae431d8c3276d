from typing import ClassVar

from django.db import models

from campaign.models import Character, Game, GameStatus, Recorded, Side
from campaign.models.base import ID_LENGTH, NAME_LENGTH, between, choices_of
from campaign.models.games import AfterGame
from equipment.models.items import Item
from rules.gear import State
from rules.power import PowerChange
from rules.repairs import Mending

# A character's name and an item's, as in `Item.title`.
TITLE_LENGTH = 2 * NAME_LENGTH + 10


class Downtime(AfterGame):
    """A side's circumstances after a game that it took part in. They last until its next."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="downtimes")
    side = models.ForeignKey(Side, models.CASCADE, related_name="downtimes")
    fault_tests = models.BooleanField("fault tests apply", default=True)
    recharge = models.BooleanField("recharging facilities are at hand", default=False)
    power_source = models.BooleanField("a makeshift power source is at hand", default=False)
    tools_at_hand = models.BooleanField("tools are at hand, even with no toolkit", default=False)
    time_for_repairs = models.BooleanField("there is time for repairs", default=True)
    # A side that is taken off the roster keeps its row, and so its rolls, in case it is put back.
    took_part = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "side"], name="one_downtime_each")]

    @property
    def switches(self) -> dict[str, bool]:
        return {name: getattr(self, name) for name in SWITCHES}


SWITCHES = ("fault_tests", "recharge", "power_source", "tools_at_hand", "time_for_repairs")


class Result(Recorded):
    """Something done to an item after a game. It counts for as long as it has grounds."""

    set_aside = models.BooleanField(default=False)
    # The obstacles that the GM has overruled for it, by key.
    overruled = models.JSONField(default=list, blank=True)
    # The id of the player's account, if they entered it with no dice but their own. They may change it.
    typed_by = models.CharField(max_length=ID_LENGTH, blank=True, default="")
    # The side that the item and each character concerned were on when it was entered, by their ids.
    sides = models.JSONField(default=dict, blank=True)

    item_id: str | None

    keyed: ClassVar[tuple[str, ...]] = ("sides",)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return "That result"

    def is_part_of(self, campaign_id: str) -> bool:
        return campaign_id == self.campaign_id

    @property
    def campaign_id(self) -> str:
        raise NotImplementedError


class FaultTest(Result):
    """An item has had its one test after a game. With no roll, it was mended before its turn came."""

    downtime = models.ForeignKey(Downtime, models.CASCADE, related_name="tests")
    item = models.ForeignKey(Item, models.CASCADE, related_name="fault_tests")
    roll = models.PositiveSmallIntegerField(null=True, blank=True)
    failed = models.BooleanField(default=False)
    # What mods, ammunition and talents added to the fault chance when it was rolled.
    chance_added = models.SmallIntegerField(default=0, validators=between(-100, 100))

    derived = ("set_aside", "sides", "failed", "downtime_id")

    class Meta:
        ordering = ["created_at", "id"]

    @property
    def campaign_id(self) -> str:
        return self.item.campaign_id

    def is_missed(self) -> bool:
        """A filed report offers no test again."""
        filed = Downtime.objects.filter(id=self.downtime_id, game__status=GameStatus.CLOSED)
        return bool(self.roll) and filed.exists() and Item.objects.filter(id=self.item_id or "").exists()


class RepairAttempt(Result):
    # Empty before the side's first game.
    downtime = models.ForeignKey(Downtime, models.CASCADE, null=True, related_name="attempts")
    by = models.ForeignKey(Character, models.CASCADE, related_name="repair_attempts")
    # Throwing the item away gives no attempt back.
    item = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="+")
    keeper = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    counted = models.BooleanField()

    # The game in whose wizard it was made. The rest is kept only for such an attempt.
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="repair_attempts")
    item_name = models.CharField(max_length=NAME_LENGTH, blank=True, default="")
    faces = models.JSONField(default=list, blank=True)
    mending = models.CharField(max_length=20, choices=choices_of(Mending), blank=True, default="")
    working = models.TextField(blank=True, default="")
    # Whatever set the test that the wizard can still change. When it does, the faces are read again.
    basis = models.JSONField(default=dict, blank=True)
    # As for a fault test.
    chance_added = models.SmallIntegerField(default=0, validators=between(-100, 100))
    # The toolkits that were to hand, usable or not, each with its bearer's id. One in the stash has none.
    toolkits = models.JSONField(default=dict, blank=True)

    keyed = ("sides", "toolkits")
    derived = (
        *("set_aside", "sides", "toolkits", "downtime_id", "keeper_id", "counted"),
        *("mending", "working", "basis"),
    )

    @property
    def campaign_id(self) -> str:
        return self.by.campaign_id


class Adjustment(Result, AfterGame):
    """A change to an item's state or power that takes no dice."""

    class Kind(models.TextChoices):
        CLEARED = "cleared"
        FAULT = "fault"
        IMPROVISED = "improvised"
        FACILITIES = "facilities"
        SERVICED = "serviced"
        # By someone who has since been deleted, with their attempt.
        REPAIRED = "repaired"
        # Set by hand. These two are named after the item's column.
        STATE = "state"
        POWER = "power_left"

    game = models.ForeignKey(Game, models.CASCADE, related_name="adjustments")
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=20, choices=Kind)
    # Who improvised the supply.
    by = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    # What a verdict took away.
    hindrances = models.JSONField(default=list, blank=True)
    state = models.CharField(max_length=20, choices=choices_of(State), blank=True)
    power_left = models.PositiveSmallIntegerField(null=True, blank=True)

    derived = ("set_aside", "sides")

    @property
    def campaign_id(self) -> str:
        return self.game.campaign_id


class PowerMark(AfterGame):
    """An item's power when the game ended, and as it was last settled."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="power_marks")
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    change = models.CharField(max_length=20, choices=choices_of(PowerChange), blank=True)
    before = models.PositiveSmallIntegerField()
    # What `before` is out of. This and `after` are null in a mark made by release 0.1.
    lasts = models.PositiveSmallIntegerField(null=True, blank=True)
    after = models.PositiveSmallIntegerField(null=True, blank=True)

    derived = ("id",)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "item"], name="one_power_mark_each")]


class StateMark(AfterGame):
    """An item's state when the game ended, and as it was last settled."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="state_marks")
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    before = models.CharField(max_length=20, choices=choices_of(State))
    after = models.CharField(max_length=20, choices=choices_of(State))

    derived = ("id",)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "item"], name="one_state_mark_each")]


class KeeperMark(AfterGame):
    """An item had changed hands when the game ended. It is its holder's own only if their side took part."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="keeper_marks")
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    side = models.ForeignKey(Side, models.CASCADE, related_name="+")
    before = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    holder = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "item"], name="one_keeper_mark_each")]


class Familiarity(Recorded):
    """The GM's ruling that a character does, or does not, know a given item."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    item = models.ForeignKey(Item, models.CASCADE, related_name="familiarities")
    knows = models.BooleanField()

    class Meta:
        verbose_name_plural = "familiarities"
        constraints = [models.UniqueConstraint(fields=["character", "item"], name="one_ruling_each")]
