from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.entries import EntrySerializer
from campaign.api.pagination import LogPages
from campaign.api.serializers import Output
from campaign.api.views import Endpoint, ListEndpoint, Verb
from campaign.log import entries_for, find_entry, record_of, tell
from campaign.models import Entry
from campaign.undo import undo, undo_back_to
from campaign.viewer import Viewer, find_campaign, find_sheet


class Cursor(Output):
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
        if len(attrs) > 1:
            raise serializers.ValidationError({"after": "Give before or after, not both."})
        return attrs


class LogEndpoint(ListEndpoint):
    shows = EntrySerializer
    filters = Cursor
    pagination_class = LogPages

    def log(self, viewer: Viewer, about: str | None = None) -> Response:
        cursor, pages = self.query(viewer), LogPages()
        entries = record_of(viewer, about) if about else entries_for(viewer)
        start = cursor.get("before") or cursor.get("after")
        found = pages.read(self.request, entries, start, oldest_first="after" in cursor)
        return pages.get_paginated_response(self.render(viewer, tell(viewer, found, about)))


class CampaignLog(LogEndpoint):
    """Every change that you may know of, newest first."""

    def get(self, request: Request, pk: str) -> Response:
        return self.log(find_campaign(request, pk))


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


class UndoBackTo(Verb):
    """Undoes this entry and everything since, as one change."""

    gm_only = True

    def post(self, request: Request, pk: str) -> Response:
        viewer, entry = find_entry(request, pk)
        return self.perform(viewer, undo_back_to, entry)
