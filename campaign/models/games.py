from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.models.base import NAME_LENGTH, Recorded, long_text
from campaign.models.campaigns import Campaign
from campaign.models.characters import Character


class GameStatus(models.TextChoices):
    PLAYING = "playing"
    MAINTENANCE = "maintenance"
    CLOSED = "closed"


class Game(Recorded):
    """One evening at the table, and the maintenance that follows it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="games")
    number = models.PositiveIntegerField(editable=False)
    name = models.CharField(max_length=NAME_LENGTH)
    played_on = models.DateField(default=timezone.localdate)
    status = models.CharField(max_length=20, choices=GameStatus, default=GameStatus.PLAYING, editable=False)
    ended_at = models.DateTimeField(null=True, blank=True, editable=False)
    notes = long_text("notes for the report", "Every member can read these.")
    gm_notes = long_text("GM notes", "No player ever sees these.")

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="games_are_numbered"),
            models.UniqueConstraint(
                fields=["campaign"], condition=~models.Q(status="closed"), name="one_open_game"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("report", args=[self.id])

    @property
    def is_open(self) -> bool:
        return self.status != GameStatus.CLOSED

    @property
    def roster(self) -> set[str]:
        """Throwaway enemies appear too, so that their gear can be looted, but are not on it."""
        return set(self.appearances.filter(character__throwaway=False).values_list("character_id", flat=True))

    def makes_sense(self) -> bool:
        """Only the latest game can be open, and one that is still being played has no aftermath."""
        games = Game.objects.filter(campaign_id=self.campaign_id)
        if any(game.is_open for game in games[1:]):
            return False
        return self.status != GameStatus.PLAYING or not any(
            link.related_model._base_manager.filter(**{link.field.name: self}).exists()
            for link in self._meta.related_objects
            if issubclass(link.related_model, AfterGame)
        )


class AfterGame(Recorded):
    """A row that can exist only once its game has ended."""

    game: "models.ForeignKey[Game, Game]"

    class Meta:
        abstract = True

    def makes_sense(self) -> bool:
        return self.game.status != GameStatus.PLAYING


class Appearance(Recorded):
    """A character is on a game's roster."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="appearances")
    character = models.ForeignKey(Character, models.CASCADE, related_name="appearances")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "character"], name="one_appearance_each")]
