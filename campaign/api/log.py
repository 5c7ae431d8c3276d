from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.entries import EntrySerializer
from campaign.api.fields import Id
from campaign.api.filters import Filters
from campaign.api.pagination import LogPages
from campaign.api.serializers import Input, Output, Strict
from campaign.api.views import Endpoint, ListEndpoint, Verb
from campaign.log import entries_for, find_entry, record_of, tell
from campaign.models import Bot, Entry
from campaign.services.bots import REMARK_LENGTH, remark
from campaign.undo import MAX_REWIND, WaysBack, undo, undo_back_to, undo_with_dependents
from campaign.viewer import Viewer, find_campaign, find_sheet


class LogFilters(Filters):
    kind = serializers.RegexField(
        r"^[a-z_.-]+$", max_length=60, required=False, help_text="Such as `character.damage`."
    )
    game = Id(lambda viewer: viewer.campaign.games.all(), required=False, help_text="Until the next began.")
    character = Id(Viewer.characters, required=False, help_text="Someone whom the entry concerns.")
    before = serializers.CharField(required=False, help_text="An entry's id: read back from it.")
    after = serializers.CharField(
        required=False,
        allow_blank=True,
        help_text="An entry's id: read on from it, oldest first. Empty reads from the beginning.",
    )

    def validate_before(self, entry_id: str) -> Entry:
        entry = (
            self.viewer.campaign.entries.only("campaign", "number", "audience").filter(id=entry_id).first()
        )
        # Wider than `entries_for`, so that a reader keeps their place when the GM hides a character.
        if not entry or not self.viewer.hears(frozenset(entry.audience.split())):
            raise serializers.ValidationError("This campaign has no such entry.")
        return entry

    def validate_after(self, entry_id: str) -> Entry | None:
        return self.validate_before(entry_id) if entry_id else None

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.keys() >= {"before", "after"}:
            raise serializers.ValidationError({"after": "Give before or after, not both."})
        return attrs


class LogEndpoint(ListEndpoint):
    shows = EntrySerializer
    filters = LogFilters
    pagination_class = LogPages

    def log(self, viewer: Viewer, about: str | None = None) -> Response:
        asked, pages = self.query(viewer), LogPages()
        entries = record_of(viewer, about) if about else entries_for(viewer)
        if "kind" in asked:
            entries = entries.filter(kind=asked["kind"])
        if "game" in asked:
            entries = entries.filter(game_id=asked["game"].id)
        if "character" in asked:
            entries = entries.filter(mentions__subject=asked["character"].id)
        start = asked.get("before") or asked.get("after")
        found = pages.read(self.request, entries, start, oldest_first="after" in asked)
        return pages.get_paginated_response(self.render(viewer, tell(viewer, found, about)))


class RemarkInput(Strict):
    text = serializers.CharField(max_length=REMARK_LENGTH)


class CampaignLog(LogEndpoint):
    """Every change that you may know of, newest first. POST adds a remark, which everyone can read."""

    takes = RemarkInput
    open_to_bots = True

    def get(self, request: Request, pk: str) -> Response:
        return self.log(find_campaign(request, pk))

    def post(self, request: Request, pk: str) -> Response:
        viewer = find_campaign(request, pk)
        given = self.accept(viewer)
        entry = remark(
            given.actor, **given.values, bot=request.auth if isinstance(request.auth, Bot) else None
        )
        return self.created(viewer, tell(viewer, [entry])[0])


class CharacterRecord(LogEndpoint):
    """A character's service record, newest first."""

    def get(self, request: Request, pk: str) -> Response:
        viewer, character = find_sheet(request, pk)
        return self.log(viewer, about=character.id)


class EntryDetail(Endpoint):
    """One journal entry."""

    shows = EntrySerializer

    def get(self, request: Request, pk: str) -> Response:
        viewer, entry = find_entry(request, pk)
        return self.show(viewer, tell(viewer, [entry])[0])


class Undo(Verb):
    """Undoes one entry. A player can undo their own, unless the server rolled for it."""

    def post(self, request: Request, pk: str) -> Response:
        viewer, entry = find_entry(request, pk)
        return self.perform(viewer, undo, entry)


class WaysBackSerializer(Output):
    with_dependents = EntrySerializer(many=True, help_text="What `undo-with-dependents/` would undo.")
    back_to = EntrySerializer(many=True, help_text="What `undo-back-to/` would undo.")


class UndoPreview(Endpoint):
    """What would be undone along with an entry, newest first. A list is empty if you cannot undo that way."""

    shows = WaysBackSerializer

    def get(self, request: Request, pk: str) -> Response:
        viewer, entry = find_entry(request, pk)
        return self.show(viewer, WaysBack(viewer, entry))


class PreviewedInput(Input):
    listed = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        max_length=MAX_REWIND,
        help_text="The ids in the preview's list. It is refused if any other entry would be undone.",
    )


class UndoWithDependents(Verb):
    """Undoes this entry and the later ones that depend on it, as one change."""

    takes = PreviewedInput

    def post(self, request: Request, pk: str) -> Response:
        viewer, entry = find_entry(request, pk)
        return self.perform(viewer, undo_with_dependents, entry)


class UndoBackTo(Verb):
    """Undoes this entry and everything since, as one change."""

    takes = PreviewedInput
    gm_only = True

    def post(self, request: Request, pk: str) -> Response:
        viewer, entry = find_entry(request, pk)
        return self.perform(viewer, undo_back_to, entry)
