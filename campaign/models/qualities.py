import json
from functools import lru_cache
from typing import Any, ClassVar

from django.db import models

from campaign.models.base import Limit, Recorded, between, choices_of, long_text
from campaign.models.campaigns import Campaign
from rules.qualities.drafts import salvaged
from rules.qualities.lexicon import squeezed
from rules.qualities.quality import WRITTEN, Quality, Sort, Takes
from rules.qualities.reading import MAX_NAME, MAX_RATING, MAX_REMINDER
from rules.systems import systems

MAX_QUALITIES = 200


class HouseQuality(Recorded):
    """A quality, talent or trait that the GM wrote, in the same shape as those in a game's data files."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="qualities")
    name = models.CharField(max_length=MAX_NAME)
    sort = models.CharField(max_length=20, choices=choices_of(Sort))
    reminder = long_text("reminder", limit=MAX_REMINDER)
    takes = models.CharField(
        "in its brackets", max_length=20, choices=choices_of(Takes), default=Takes.NOTHING.value
    )
    usual_rating = models.IntegerField(null=True, blank=True, validators=between(0, MAX_RATING))
    lines = models.JSONField(default=list, blank=True)
    grants = models.JSONField(default=list, blank=True)
    riders = models.JSONField(default=list, blank=True)
    immune = models.JSONField("immunities", default=list, blank=True)
    reminds = models.JSONField("reminder shown at", default=list, blank=True)

    limit: ClassVar[Limit] = Limit(
        MAX_QUALITIES, ("campaign_id",), "A campaign can have at most {} qualities of its own."
    )

    class Meta:
        ordering = ["created_at", "id"]
        verbose_name = "quality"
        verbose_name_plural = "qualities"

    def __str__(self) -> str:
        return self.name

    @property
    def written(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in WRITTEN}

    def frozen(self, game: str) -> Quality:
        return _read(game, json.dumps(self.written))

    def makes_sense(self) -> bool:
        others = HouseQuality.objects.filter(campaign_id=self.campaign_id).exclude(id=self.id)
        return squeezed(self.name) not in map(squeezed, others.values_list("name", flat=True))


@lru_cache(maxsize=2048)
def _read(game: str, written: str) -> Quality:
    """Every request wants the same few again. A part that cannot be read must not shut the campaign."""
    return salvaged(json.loads(written), systems()[game].vocabulary())[0]
