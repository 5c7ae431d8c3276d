"""Preparing, starting and ending encounters."""

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from campaign.pages.acting import Dialog, act
from campaign.pages.character_forms import AmountForm
from campaign.pages.fields import model_fields
from campaign.pages.forms import RowForm, posted
from campaign.pages.rendering import page
from campaign.viewer import find_campaign
from combat.models import Encounter, EncounterStatus
from combat.pages.actions import act_and_follow_up, fight_dialog
from combat.services import encounters
from combat.viewer import encounters_for, find_encounter

ORDER = (EncounterStatus.RUNNING, EncounterStatus.PREPARED, EncounterStatus.ENDED)


class EncounterForm(RowForm):
    def __init__(self, data: QueryDict | None, encounter: Encounter | None = None) -> None:
        super().__init__(data, encounter)
        fields = model_fields(Encounter, "name", "gm_notes")
        fields["name"].required = bool(encounter)
        fields["name"].widget.attrs["autofocus"] = True
        self.add(fields)
        self.remember_what_was_seen()


class TurnForm(forms.Form):
    version = forms.IntegerField(required=False, widget=forms.HiddenInput)


class OrderForm(forms.Form):
    seen = forms.CharField(required=False, widget=forms.HiddenInput)


@require_GET
def encounter_list(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = find_campaign(request, campaign_id)
    listed = sorted(encounters_for(viewer), key=lambda each: ORDER.index(EncounterStatus(each.status)))
    return page(request, viewer, "combat/encounters.html", {"title": "Encounters", "encounters": listed})


@require_GET
def current(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The fight that is on, if there is just one."""
    viewer = find_campaign(request, campaign_id)
    running = encounters_for(viewer).filter(status=EncounterStatus.RUNNING)[:2]
    return redirect(running[0]) if len(running) == 1 else redirect("encounters", campaign_id)


def create(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = find_campaign(request, campaign_id)
    viewer.require_gm("prepare an encounter")
    form = EncounterForm(posted(request))
    return act(
        request,
        viewer,
        Dialog("A new encounter", form, "Prepare", "Players see nothing of it until it starts."),
        lambda actor: encounters.create_encounter(actor, form.values),
        then=lambda entry: reverse("tracker", args=[entry.result["id"]]),
    )


def edit(request: HttpRequest, encounter_id: str) -> HttpResponse:
    viewer, encounter = find_encounter(request, encounter_id)
    viewer.require_gm("edit an encounter")
    form = EncounterForm(posted(request), encounter)
    dialog = Dialog(encounter.name, form)
    return act(
        request,
        viewer,
        dialog,
        lambda actor: encounters.edit_encounter(actor, encounter, form.values, form.seen_version),
    )


@require_POST
def delete(request: HttpRequest, encounter_id: str) -> HttpResponse:
    viewer, encounter = find_encounter(request, encounter_id)
    form = OrderForm(request.POST)
    return act(
        request,
        viewer,
        Dialog(f"Delete {encounter}", form),
        lambda actor: encounters.delete_encounter(actor, encounter, **form.cleaned_data),
        then=lambda entry: reverse("encounters", args=[encounter.campaign_id]),
    )


@require_POST
def start(request: HttpRequest, encounter_id: str) -> HttpResponse:
    viewer, encounter = find_encounter(request, encounter_id)
    form = OrderForm(request.POST)
    return act_and_follow_up(
        request,
        viewer,
        fight_dialog(f"Start {encounter}", form),
        lambda actor: encounters.start_encounter(actor, encounter, **form.cleaned_data),
    )


@require_POST
def next_turn(request: HttpRequest, encounter_id: str) -> HttpResponse:
    viewer, encounter = find_encounter(request, encounter_id)
    form = TurnForm(request.POST)
    dialog = fight_dialog("Next turn", form)
    return act_and_follow_up(
        request, viewer, dialog, lambda actor: encounters.next_turn(actor, encounter, **form.cleaned_data)
    )


@require_POST
def end(request: HttpRequest, encounter_id: str) -> HttpResponse:
    viewer, encounter = find_encounter(request, encounter_id)
    viewer.require_gm("end an encounter")
    dialog = fight_dialog(f"End {encounter}", submit="End it anyway", waiting=encounter.prompts.all())
    dropping = request.POST.getlist("dropping")
    return act(request, viewer, dialog, lambda actor: encounters.end_encounter(actor, encounter, dropping))


@require_POST
def adjust_pool(request: HttpRequest, encounter_id: str, pool: str) -> HttpResponse:
    viewer, encounter = find_encounter(request, encounter_id)
    viewer.require_gm("change a pool by hand")
    form = AmountForm(request.POST)
    dialog = Dialog(encounter.name, form)
    return act(
        request,
        viewer,
        dialog,
        lambda actor: encounters.adjust_pool(actor, encounter, pool, form.signed_amount),
    )
