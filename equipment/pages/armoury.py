"""The catalogue: finding things, handing them out, and editing it."""

from collections.abc import Iterable

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_GET, require_POST

from campaign.journal import Actor
from campaign.models import Character, Entry
from campaign.models.base import choices_of
from campaign.pages.acting import Dialog, act
from campaign.pages.choices import RowChoice
from campaign.pages.fields import Number
from campaign.pages.forms import posted
from campaign.pages.rendering import page
from campaign.viewer import Viewer, find_campaign
from equipment.models import CatalogueEntry
from equipment.pages.gear_rows import entry_row, wants_equipping
from equipment.pages.item_forms import EntryForm, holders
from equipment.search import browse
from equipment.services import catalogue
from equipment.services.campaigns import OUR_FIGURES
from equipment.services.hands import has_a_hand_for
from equipment.services.items import add_item
from equipment.viewer import catalogue_for, find_catalogue_entry
from rules.gear import Kind

PAGE_SIZE = 100


class FilterForm(forms.Form):
    search = forms.CharField(
        required=False, widget=forms.SearchInput({"placeholder": "Name or trait", "autocomplete": "off"})
    )
    kind = forms.ChoiceField(required=False, choices={"": "Any", **choices_of(Kind)})

    def __init__(self, data: QueryDict, viewer: Viewer) -> None:
        super().__init__(data, auto_id="filter-%s", label_suffix="")
        field = viewer.rules.availability
        options = {"": "Any", **field.options}
        self.fields["availability"] = forms.ChoiceField(label=field.label, required=False, choices=options)
        self.holders = holders(viewer, controlled=True, also=data.get("holder", ""))
        self.fields["holder"] = RowChoice(self.holders, label="Add to")
        self.fields["holder"].required = False


class GrantForm(forms.Form):
    quantity = Number(label="How many", initial=1, required=False)

    def __init__(self, data: QueryDict | None, viewer: Viewer, holder_id: str | None) -> None:
        super().__init__(data, initial={"holder": holder_id})
        self.fields = {
            "holder": RowChoice(
                holders(viewer, controlled=True, also=data.get("holder", "") if data else holder_id or ""),
                label="Add to",
            ),
            **self.fields,
        }


@require_GET
def armoury(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = find_campaign(request, campaign_id)
    form = FilterForm(request.GET, viewer)
    form.is_valid()
    chosen = form.cleaned_data
    entries = catalogue_for(viewer).filter(
        **{key: chosen[key] for key in ("kind", "availability") if chosen.get(key)}
    )
    found = Paginator(browse(entries, chosen.get("search", "")), PAGE_SIZE).get_page(request.GET.get("page"))
    holder = chosen.get("holder") or next(iter(form.holders), None)
    footnotes = _footnotes(found)
    context = {
        "title": "Armoury",
        "form": form,
        "holder": holder,
        "can_buy": viewer.rules.market and isinstance(holder, Character),
        "page": found,
        "footnotes": footnotes,
        "rows": [
            (entry, entry_row(viewer, entry.gear), _comes_in_stacks(entry), footnotes.get(entry.source))
            for entry in found
        ],
    }
    return page(request, viewer, "gear/armoury.html", context)


def grant(request: HttpRequest, entry_id: str) -> HttpResponse:
    viewer, entry = find_catalogue_entry(request, entry_id)
    form = GrantForm(posted(request), viewer, request.GET.get("holder"))

    def verb(actor: Actor) -> Entry:
        holder, quantity = form.cleaned_data["holder"], form.cleaned_data["quantity"]
        values = {
            "catalogue": entry.slug,
            "quantity": 1 if quantity is None else quantity,
            "equipped": wants_equipping(entry.gear) and has_a_hand_for(viewer.rules, holder, entry.gear),
        }
        return add_item(actor, holder, values, separately=True)

    return act(request, viewer, Dialog(entry.name, form, "Add", entry.reminder), verb)


def add_entry(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = find_campaign(request, campaign_id)
    viewer.require_gm("add to the catalogue")
    form = EntryForm(posted(request), viewer)
    return act(
        request,
        viewer,
        Dialog("A new entry", form, "Add", template="gear/form.html"),
        lambda actor: catalogue.add_entry(actor, form.values),
    )


def edit_entry(request: HttpRequest, entry_id: str) -> HttpResponse:
    viewer, entry = find_catalogue_entry(request, entry_id)
    viewer.require_gm("edit the catalogue")
    form = EntryForm(posted(request), viewer, entry)
    dialog = Dialog(
        entry.name,
        form,
        intro="Copies that someone already owns stay as they are.",
        template="gear/entry.html",
    )
    return act(
        request,
        viewer,
        dialog,
        lambda actor: catalogue.edit_entry(actor, entry, form.values, form.seen_version),
    )


@require_POST
def delete_entry(request: HttpRequest, entry_id: str) -> HttpResponse:
    viewer, entry = find_catalogue_entry(request, entry_id)
    return act(request, viewer, Dialog(entry.name), lambda actor: catalogue.delete_entry(actor, entry))


def _footnotes(entries: Iterable[CatalogueEntry]) -> dict[str, int]:
    """A number for each source, in the order that the page first cites them."""
    sources = dict.fromkeys(entry.source for entry in entries if entry.source not in (OUR_FIGURES, ""))
    return {source: number for number, source in enumerate(sources, 1)}


def _comes_in_stacks(entry: CatalogueEntry) -> bool:
    return entry.kind == Kind.CONSUMABLE or "grenade" in entry.traits
