"""Fitting a mod and taking it off, from the mod's menu or its weapon's."""

from dataclasses import dataclass

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict

from campaign.pages.acting import Dialog, act
from campaign.pages.choices import RowChoice
from campaign.pages.forms import posted
from campaign.viewer import Viewer
from equipment.models import Item
from equipment.services.containers import holding
from equipment.services.items import edit_item
from equipment.viewer import find_item
from rules.gear import NEVER_A_MOD, TAKES_MODS


@dataclass(frozen=True)
class Fits:
    """What an item's menu offers."""

    # What it could go on.
    hosts: list[Item]
    # What is on it, and the loose mods that could be.
    fitted: list[Item]
    loose: list[Item]


def fits(viewer: Viewer, item: Item) -> Fits:
    held = list(Item.objects.filter(**holding(item.holder), quantity__gt=0))
    if item.kind in TAKES_MODS:
        loose = [each for each in held if not each.fitted_to_id]
        for each in loose:
            each.character, each.side = item.character, item.side
        mods = [each for each in loose if viewer.rules.lexicon.is_a_mod(each.gear)]
        return Fits([], [each for each in held if each.fitted_to_id == item.id], mods)
    hosts = [each for each in held if each.kind in TAKES_MODS and each.id != item.fitted_to_id]
    return Fits([] if item.kind in NEVER_A_MOD else hosts, [], [])


class FitForm(forms.Form):
    def __init__(self, data: QueryDict | None, item: Item) -> None:
        super().__init__(data, initial={"fitted_to": item.fitted_to_id})
        hosts = Item.objects.filter(**holding(item.holder), kind__in=TAKES_MODS)
        self.fields["fitted_to"] = RowChoice(hosts, blank="Nothing: carry it loose", label="Fit it to")


def fit(request: HttpRequest, item_id: str) -> HttpResponse:
    viewer, item = find_item(request, item_id)
    viewer.require_control(item.holder)
    form = FitForm(posted(request), item)
    intro = "It will go wherever that goes, and its qualities and modifiers will count for that alone."
    dialog = Dialog(f"Fit {item}", form, intro=intro)
    return act(request, viewer, dialog, lambda actor: edit_item(actor, item, form.cleaned_data))
