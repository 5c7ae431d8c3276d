import json

from django.db import models

from campaign.models.accounts import User
from campaign.models.base import ID_LENGTH, Row
from campaign.models.campaigns import Campaign


class Unspaced(json.JSONEncoder):
    """For the columns that make up most of a database. SQLite stores their text as it is given."""

    item_separator, key_separator = ",", ":"


class Entry(Row):
    """One change to a campaign. Show it only through `campaign.log`, which knows who may read what."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries")
    # Orders the log. Never shown, because a gap would give away a secret entry.
    number = models.PositiveIntegerField()
    # The latest time given to any row so far. The next is later, whatever the clock says.
    moment = models.DateTimeField(null=True)
    kind = models.CharField(max_length=60)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    user_name = models.CharField(max_length=40, blank=True)
    # History outlives what it is about, so this and the ids below are not foreign keys.
    game_id = models.CharField(max_length=ID_LENGTH, blank=True)

    # Each has `text`, `audience` and the ids that it is `about`. A reader gets the first that they may hear.
    summaries = models.JSONField(default=list)
    # Everyone who may hear any summary, as ids with spaces between, for the database to search.
    audience = models.TextField(blank=True)
    # Whose screens it refreshed. Its undo refreshes the same ones.
    woken = models.JSONField(default=list)
    # Each character concerned, and whether they were hidden at the time.
    characters = models.JSONField(default=dict)
    dice = models.JSONField(default=list)
    working = models.JSONField(default=list, encoder=Unspaced)
    result = models.JSONField(default=dict)
    # Each prompt that it raised, with its `audience`.
    prompts = models.JSONField(default=list)

    undoable = models.BooleanField(default=False)
    # Each touched row: `model`, `id`, `before`, `after`, and the `version` that it reached. An edit may leave
    # out the columns that it did not change.
    rows = models.JSONField(default=list, encoder=Unspaced)
    # What it read without changing, as a row's id, a column and perhaps a key. Undo leaves these alone.
    relies_on = models.JSONField(default=list)
    # The ids that a player `controls` and `sees` to make this change. Null if it takes a GM.
    rights = models.JSONField(null=True)
    # The latest migration of each app whose rows are recorded.
    schema = models.JSONField(default=dict)
    undoes = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # The entries whose `undone` this one reversed.
    flips = models.JSONField(default=list)
    undone = models.BooleanField(default=False)

    # Not stored: the entry that followed from this one by itself, for the same answer to tell of.
    sequel: "Entry | None" = None

    class Meta:
        verbose_name_plural = "entries"
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="entries_are_numbered")]
        indexes = [models.Index(fields=["campaign", "game_id", "number"], name="entries_of_a_game")]

    def __str__(self) -> str:
        return self.summaries[0]["text"] if self.summaries else "Nothing changed."

    @property
    def written(self) -> bool:
        """False for the answer to an edit that changed nothing."""
        return not self._state.adding

    @property
    def server_rolled(self) -> bool:
        return not all(roll["typed"] for roll in self.dice)


class Mention(models.Model):
    """Files an entry in the service record of a character or item."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="mentions")
    subject = models.CharField(max_length=ID_LENGTH, db_index=True)
    # The summary gives this character's name to players, so it is withheld if the GM later hides them.
    named = models.BooleanField(default=False)
    # The entry removed this character while they were hidden, so they stay a secret.
    removed_hidden = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["entry"], condition=models.Q(removed_hidden=True), name="removed_hidden")
        ]

    def __str__(self) -> str:
        return self.subject
