"""Importing a sheet after a preview, and the exports and templates to download."""

from dataclasses import replace
from typing import Any

from django import forms
from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.http import require_GET, require_POST

from campaign.errors import Conflict
from campaign.journal import Actor
from campaign.models import Entry
from campaign.models.base import ID_LENGTH, new_id
from campaign.pages.acting import Dialog, act, show
from campaign.pages.rendering import page
from campaign.viewer import Viewer, find_campaign
from equipment.spreadsheets.exports import SHEETS
from equipment.spreadsheets.grids import MAX_BYTES, MAX_ROWS, MEGABYTE, BadSheet
from equipment.spreadsheets.imports import import_sheet, preview_sheet
from rules.errors import Refusal

PREVIEW = Dialog("Before you import", submit="Import", template="spreadsheets/preview.html")
REFUSED = replace(PREVIEW, title="Nothing was imported")
PASTED_MEGABYTES = settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20


class UploadForm(forms.Form):
    sheet = forms.ChoiceField(
        label="What is in it", choices={key: each.title for key, each in SHEETS.items()}
    )
    file = forms.FileField(
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
        help_text=f"xlsx, CSV or TSV, up to {MAX_BYTES // MEGABYTE} MB and {MAX_ROWS:,} rows.",
    )
    pasted = forms.CharField(
        label="Or paste cells, with their headings",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "wrap": "off", "spellcheck": "false"}),
        help_text=f"Up to {PASTED_MEGABYTES:g} MB. Send anything larger as a file.",
    )

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        file, pasted = given.get("file"), given.get("pasted", "")
        if not self.errors and bool(file) == bool(pasted.strip()):
            raise forms.ValidationError("Choose a file or paste cells: one or the other.")
        return given | {"content": file.read(MAX_BYTES + 1) if file else pasted.encode()}


@require_GET
def spreadsheets(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = find_campaign(request, campaign_id)
    downloads = {"Export": _downloads(viewer, "export")}
    if viewer.is_gm:
        downloads["Empty templates"] = _downloads(viewer, "template", " template")
    context = {"title": "Spreadsheets", "form": UploadForm(), "downloads": downloads}
    return page(request, viewer, "spreadsheets/page.html", context)


def _downloads(viewer: Viewer, route: str, suffix: str = "") -> list[dict[str, str]]:
    return [
        {
            "title": sheet.title,
            "name": sheet.title + suffix,
            "url": reverse(f"api:{key}-{route}", args=[viewer.campaign.id]),
        }
        for key, sheet in SHEETS.items()
    ]


@require_POST
def upload(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Answers in the dialog, so that what was chosen or pasted stays on the page behind it."""
    viewer = find_campaign(request, campaign_id)
    viewer.require_gm("import a spreadsheet")
    if "upload" in request.POST:
        return _confirm(request, viewer)
    form = UploadForm(request.POST, request.FILES)
    if not form.is_valid():
        return show(request, viewer, REFUSED, 400, problems=[each[0] for each in form.errors.values()])
    key, content = form.cleaned_data["sheet"], form.cleaned_data["content"]
    try:
        # The preview lists any rule that is broken, and confirming it is the GM's word to go ahead.
        result = preview_sheet(Actor(viewer, override=True), SHEETS[key], content).result
    except Refusal as refusal:
        problems = refusal.problems if isinstance(refusal, BadSheet) else [refusal.detail]
        return show(request, viewer, REFUSED, 400, problems=problems)
    kept, count = new_id(), result["added"] + result["changed"]
    _uploads(viewer).set(kept, (key, content, _promise(result)))
    details = {"result": result, "count": count, "unlisted": count - len(result["rows"])}
    return show(request, viewer, PREVIEW, upload=kept, overriding=bool(result["overruled"]), **details)


def _confirm(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    uploads, kept = _uploads(viewer), slugify(request.POST["upload"])[:ID_LENGTH]

    def verb(actor: Actor) -> Entry:
        if not (found := uploads.get(kept)):
            raise Conflict("That preview has expired. Close this, and preview the sheet again.")
        key, content, promised = found
        with transaction.atomic():
            entry = import_sheet(actor, SHEETS[key], content)
            if _promise(entry.result) != promised:
                raise Conflict(
                    "The campaign has changed since that preview. Close this, and preview it again."
                )
        uploads.delete(kept)
        return entry

    return act(request, viewer, replace(REFUSED, context={"upload": kept}), verb)


def _promise(result: dict[str, Any]) -> list[Any]:
    return [result[name] for name in ("added", "changed", "rows")]


def _uploads(viewer: Viewer) -> FileBasedCache:
    """Sheets that wait for their preview to be confirmed. On disk, so that any server process finds them."""
    options = {
        "TIMEOUT": 3600,
        "KEY_PREFIX": viewer.campaign.id,
        "VERSION": 2,
        "OPTIONS": {"MAX_ENTRIES": 30},
    }
    return FileBasedCache(str(settings.HOME / "uploads"), options)
