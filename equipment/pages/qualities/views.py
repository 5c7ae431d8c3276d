"""The list of qualities, and writing the campaign's own."""

import re
from collections.abc import Callable

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from campaign.journal import Actor
from campaign.models import Entry, HouseQuality
from campaign.pages.acting import Dialog, act
from campaign.pages.rendering import page
from campaign.viewer import Viewer, find, find_campaign
from equipment.bearers import listed
from equipment.pages.qualities.form import FIRST_LINE, QualityForm, rearranged, typed_from
from equipment.pages.qualities.parts import Typed
from equipment.qualities import qualities_for
from equipment.services import qualities as services
from rules.alphabet import finder
from rules.qualities.quality import Quality, Sort, Takes
from rules.qualities.wording import SORTS, in_words
from rules.qualities.writing import write_quality

MARKS = {"": "Any", "automated": "Automated", "reminder": "Reminder"}


class FilterForm(forms.Form):
    search = forms.CharField(
        required=False, widget=forms.SearchInput({"placeholder": "Name or effect", "autocomplete": "off"})
    )
    sort = forms.ChoiceField(required=False, choices={"": "Any"} | {each: SORTS[each].many for each in Sort})
    mark = forms.ChoiceField(required=False, choices=MARKS)


@require_GET
def qualities(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = find_campaign(request, campaign_id)
    form = FilterForm(request.GET, auto_id="filter-%s", label_suffix="")
    form.is_valid()
    chosen, finds = form.cleaned_data, finder(*form.cleaned_data.get("search", "").split())
    found = [
        each
        for each in qualities_for(viewer)
        if finds(str(each.definition))
        and chosen.get("sort", "") in ("", each.quality.sort)
        and chosen.get("mark", "") in ("", each.definition.mark.lower())
    ]
    own, theirs = [each for each in found if each.row], [each for each in found if not each.row]
    context = {"title": "Qualities", "form": form, "own": own, "theirs": theirs}
    return page(request, viewer, "qualities/list.html", context)


def add(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = find_campaign(request, campaign_id)
    viewer.require_gm("write a quality")
    lexicon, asked = viewer.rules.lexicon, request.GET.dict()
    if original := lexicon.qualities.get(asked.get("copy", "")):
        start = typed_from(write_quality(original), lexicon) | ({"name": ""} if original.house else {})
    else:
        start = FIRST_LINE | {name: asked.get(name, "") for name in ("name", "sort")}
        # An item's unknown word can come with its rating: Soul drinker (2).
        if rated := re.fullmatch(r"(.+) \([0-9]+\)", start["name"]):
            start |= {"name": rated[1], "takes": Takes.RATING.value}
    form = _form(request, viewer, start)
    dialog = Dialog("A new quality", form, "Add", template="qualities/form.html")
    return _write(request, form, dialog, lambda actor: services.add_quality(actor, form.written))


def edit(request: HttpRequest, quality_id: str) -> HttpResponse:
    viewer, row = find(request, HouseQuality, quality_id)
    viewer.require_gm("edit a quality")
    quality = row.frozen(viewer.rules.key)
    form = _form(request, viewer, typed_from(write_quality(quality), viewer.rules.lexicon), row)
    context = {"used_by": lambda: listed(services.bearers_of(viewer.campaign, row))}
    dialog = Dialog(
        row.name, form, template="qualities/form.html", context=context, shows=_whole(viewer, quality)
    )
    return _write(
        request, form, dialog, lambda actor: services.edit_quality(actor, row, form.written, row.version)
    )


@require_POST
def delete(request: HttpRequest, quality_id: str) -> HttpResponse:
    viewer, row = find(request, HouseQuality, quality_id)
    return act(
        request,
        viewer,
        Dialog(row.name),
        lambda actor: services.delete_quality(actor, row),
        _then(request, viewer),
    )


def _form(request: HttpRequest, viewer: Viewer, start: Typed, row: HouseQuality | None = None) -> QualityForm:
    if request.method != "POST":
        return QualityForm(start, viewer, row)
    typed, new = rearranged(request.POST.dict())
    form = QualityForm(typed, viewer, row, saving=not typed.get("preview"))
    form.focus_on(new)
    return form


def _write(
    request: HttpRequest, form: QualityForm, dialog: Dialog, verb: Callable[[Actor], Entry]
) -> HttpResponse:
    """A preview is of the `words` alone, or of the `fields` when a row has come or gone."""
    if preview := request.POST.get("preview"):
        template = "qualities/fields.html" if preview == "fields" else "qualities/verdicts.html"
        return page(request, form.viewer, template, {"form": form})
    return act(request, form.viewer, dialog, verb, _then(request, form.viewer))


def _then(request: HttpRequest, viewer: Viewer) -> Callable[[Entry], str] | None:
    """A dialog closes over its page. A form that is a page of its own goes on to the list."""
    if request.POST.get("in_dialog"):
        return None
    return lambda entry: reverse("qualities", args=[viewer.campaign.id])


def _whole(viewer: Viewer, quality: Quality) -> str:
    """All that a save would write over."""
    usual = "" if quality.usual_rating is None else f", usually {quality.usual_rating}"
    about = [
        SORTS[quality.sort].one,
        f"{quality.takes} in its brackets{usual}",
        *(f"shown on {each}" for each in quality.reminds),
    ]
    does = " ".join([*in_words(quality, viewer.rules.lexicon), quality.reminder]).strip()
    return f"{quality.name} ({'; '.join(about).lower()}): “{does}” Saving again replaces that"
