"""Exporting and importing campaign archives."""

from collections.abc import Mapping
from typing import IO, Any

from django.utils.http import content_disposition_header
from django.utils.text import slugify
from rest_framework import serializers
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.campaigns import CampaignSerializer
from campaign.api.errors import TooLarge
from campaign.api.serializers import Output
from campaign.api.views import Endpoint, ListEndpoint
from campaign.viewer import find_campaign, find_sheet
from quartermaster.archive import MAX_BYTES, MAX_MEGABYTES
from quartermaster.archive.layout import TABLES, Document
from quartermaster.archive.reading import import_archive, parse
from quartermaster.archive.writing import campaign_archive, character_archive


class ArchiveSerializer(Output):
    """It only describes an archive for the schema. Importing checks one far more closely."""

    format = serializers.CharField()
    format_version = serializers.IntegerField()
    exported_at = serializers.DateTimeField(required=False)
    campaign = serializers.DictField()

    def get_fields(self) -> dict[str, Any]:
        lists = ("players", *(table.name for table in TABLES))
        rows = {name: serializers.ListField(child=serializers.DictField(), required=False) for name in lists}
        return super().get_fields() | rows


class ArchiveParser(BaseParser):
    """Not a JSONParser, whose body DRF holds to Django's much smaller limit."""

    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Document:
        content = stream.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise TooLarge(f"An archive can be at most {MAX_MEGABYTES} MB.")
        return parse(content)


def _download(archive: Document) -> Response:
    name = f"{slugify(archive['campaign']['name']) or 'campaign'}-{archive['exported_at'][:10]}.json"
    return Response(archive, headers={"Content-Disposition": str(content_disposition_header(True, name))})


class ExportCampaign(Endpoint):
    """The whole campaign, with its secrets and its history. GM only."""

    shows = ArchiveSerializer

    def get(self, request: Request, pk: str) -> Response:
        viewer = find_campaign(request, pk)
        viewer.require_gm("export the campaign")
        return _download(campaign_archive(viewer.campaign))


class ExportCharacter(Endpoint):
    """One of your characters, as the archive of a campaign that has nobody else in it."""

    shows = ArchiveSerializer

    def get(self, request: Request, pk: str) -> Response:
        viewer, character = find_sheet(request, pk)
        viewer.require_control(character)
        return _download(character_archive(viewer, character))


class ImportCampaign(ListEndpoint):
    """Makes a new campaign from an archive, with you as its GM."""

    shows = CampaignSerializer
    takes = ArchiveSerializer
    parser_classes = [ArchiveParser]

    def post(self, request: Request) -> Response:
        viewer = import_archive(self.user, dict(request.data))
        return self.created(viewer, viewer.campaign)
