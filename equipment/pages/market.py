"""Buying or requisitioning one entry of the armoury."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404

from campaign.models import Character
from campaign.pages.acting import Dialog, act
from campaign.pages.characters import find_controlled
from campaign.pages.fields import Number
from campaign.pages.forms import posted
from campaign.viewer import Viewer
from equipment.dossiers import dossier
from equipment.models import CatalogueEntry
from equipment.services import market
from equipment.viewer import catalogue_for
from rules.market import Market
from rules.numbers import percent, signed
from rules.sheet import Sheet


class OrderForm(forms.Form):
    quantity = Number(label="How many", initial=1)


class BuyForm(OrderForm):
    price = Number(label="Price for each")


class RequisitionForm(OrderForm):
    def __init__(self, data: QueryDict | None, rules: Market, sheet: Sheet, availability: str) -> None:
        super().__init__(data)
        tests = {each: rules.requisition_test(sheet, availability, each) for each in rules.modifiers}
        self.test = tests[0]
        choices = {each: f"{signed(each)}: {percent(test.chance)}" for each, test in tests.items() if test}
        if choices:
            self.fields["modifier"] = forms.TypedChoiceField(
                label="Modifier, and the odds with it", choices=choices, coerce=int, initial=0
            )


def buy(request: HttpRequest, character_id: str, entry_id: str) -> HttpResponse:
    viewer, character, entry, rules = _find(request, character_id, entry_id)
    form = BuyForm(posted(request), initial={"price": entry.cost})
    intro = f"{character} has {character.stats.get(rules.purse, 0):,} to spend."
    dialog = Dialog(
        entry.name, form, "Buy", intro, "gear/market.html", {"character": character, "entry": entry}
    )
    return act(
        request, viewer, dialog, lambda actor: market.buy(actor, character, entry.slug, **form.cleaned_data)
    )


def requisition(request: HttpRequest, character_id: str, entry_id: str) -> HttpResponse:
    viewer, character, entry, rules = _find(request, character_id, entry_id)
    form = RequisitionForm(posted(request), rules, dossier(viewer.rules, character).sheet, entry.availability)
    context = {"character": character, "entry": entry, "requisitioning": True}
    intro = form.test.working if form.test else "This is to be had for the asking."
    return act(
        request,
        viewer,
        Dialog(entry.name, form, "Requisition", intro, "gear/market.html", context),
        lambda actor: market.requisition(actor, character, entry.slug, **form.cleaned_data),
    )


def _find(
    request: HttpRequest, character_id: str, entry_id: str
) -> tuple[Viewer, Character, CatalogueEntry, Market]:
    viewer, character = find_controlled(request, character_id)
    if not viewer.rules.market:
        raise Http404
    return viewer, character, get_object_or_404(catalogue_for(viewer), id=entry_id), viewer.rules.market
