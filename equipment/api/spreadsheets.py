from typing import Any

from django.http import HttpResponse
from django.urls import URLPattern, path
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.entries import EntrySerializer
from campaign.api.filters import Filters
from campaign.api.schema import REFUSED
from campaign.api.serializers import Input
from campaign.api.views import Endpoint, Verb
from campaign.viewer import Viewer, find_campaign
from equipment.spreadsheets.batches import MAX_LISTED
from equipment.spreadsheets.exports import FILE_TYPES, SHEETS, write_sheet
from equipment.spreadsheets.grids import MAX_BYTES, BadSheet
from equipment.spreadsheets.imports import import_sheet, preview_sheet
from equipment.spreadsheets.sheets import Record, Sheet


class SheetInput(Input):
    file = serializers.FileField(help_text="xlsx, or CSV or TSV in UTF-8.")
    preview = serializers.BooleanField(required=False, help_text="Answers alike, but changes nothing.")


class ImportedRowSerializer(serializers.Serializer[Any]):
    row = serializers.IntegerField()
    name = serializers.CharField()
    new = serializers.BooleanField()
    details = serializers.ListField(child=serializers.CharField())


class ImportResultSerializer(serializers.Serializer[Any]):
    added = serializers.IntegerField()
    changed = serializers.IntegerField()
    unchanged = serializers.IntegerField()
    rows = ImportedRowSerializer(many=True, help_text=f"Up to {MAX_LISTED} of those added or changed.")
    unknown_columns = serializers.ListField(child=serializers.CharField())
    warnings = serializers.ListField(
        child=serializers.CharField(), help_text="Unknown qualities and talents, and missing ratings."
    )
    skipped = serializers.ListField(
        child=serializers.CharField(), help_text="Rows and tabs outside the table."
    )
    overruled = serializers.ListField(child=serializers.CharField(), help_text="What `override` let through.")


class ImportEntrySerializer(EntrySerializer):
    result = ImportResultSerializer()  # type: ignore[assignment]


class Import(Verb):
    """Adds and updates by name, as one change. A 400 lists each row, column and cause under `file`."""

    shows = ImportEntrySerializer
    takes = SheetInput
    parser_classes = [MultiPartParser]
    gm_only = True
    sheet: Sheet | None = None

    def post(self, request: Request, pk: str) -> Response:
        assert self.sheet
        viewer = find_campaign(request, pk)
        given = self.accept(viewer)
        if "preview" in request.query_params:
            raise serializers.ValidationError({"preview": ["Send it as a form field, beside the file."]})
        preview = given.values.get("preview")
        run = preview_sheet if preview else import_sheet
        try:
            entry = run(given.actor, self.sheet, given.values["file"].read(MAX_BYTES + 1))
        except BadSheet as bad:
            raise serializers.ValidationError({"file": bad.problems}) from None
        response = self.told(viewer, entry)
        response.data |= {"id": None, "can_undo": False} if preview else {}
        return response


class FileTypeFilter(Filters):
    filetype = serializers.ChoiceField(list(FILE_TYPES), default="csv")


class Template(Endpoint):
    """The headings alone, for this campaign's game."""

    shows = FileTypeFilter
    filters = FileTypeFilter
    sheet: Sheet | None = None
    filename_suffix = "template"

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # A client that accepts only the file still gets a refusal as JSON.
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(
        responses={(200, media): OpenApiTypes.BINARY for media in FILE_TYPES.values()} | {"4XX": REFUSED}
    )
    def get(self, request: Request, pk: str) -> HttpResponse:
        assert self.sheet
        viewer = find_campaign(request, pk)
        file_type = self.query(viewer)["filetype"]
        content = write_sheet(viewer, self.sheet, file_type, self.records(viewer, self.sheet))
        name = slugify(f"{viewer.campaign} {self.sheet.title} {self.filename_suffix}", allow_unicode=True)
        response = HttpResponse(content, content_type=FILE_TYPES[file_type])
        response["Content-Disposition"] = str(content_disposition_header(True, f"{name}.{file_type}"))
        add_never_cache_headers(response)
        return response

    def records(self, viewer: Viewer, sheet: Sheet) -> list[Record]:
        return []


class Export(Template):
    """Every row that the viewer may see, in a sheet that imports back unchanged."""

    filename_suffix = ""

    def records(self, viewer: Viewer, sheet: Sheet) -> list[Record]:
        return list(sheet.records(viewer))


urlpatterns: list[URLPattern] = [
    path(f"campaigns/<slug:pk>/{key}/{verb}/", view.as_view(sheet=sheet), name=f"{key}-{verb}")
    for key, sheet in SHEETS.items()
    for verb, view in (("import", Import), ("export", Export), ("template", Template))
]
