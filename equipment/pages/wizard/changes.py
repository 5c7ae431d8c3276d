"""Each result's own "Change": put its dice right, take it back, or let it stand."""

from collections.abc import Callable

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.models import Entry
from campaign.pages.acting import Dialog, act
from campaign.pages.forms import posted
from equipment.results import find_result
from equipment.services import results
from equipment.settling.findings import Finding
from rules.dice import Dice, DiceNeeded, Need
from rules.faults import fault_test


class ShownForm(forms.Form):
    version = forms.IntegerField(required=False, widget=forms.HiddenInput)


def correct(request: HttpRequest, result_id: str) -> HttpResponse:
    return _change(request, result_id, results.correct_result)


@require_POST
def take_back(request: HttpRequest, result_id: str) -> HttpResponse:
    return _change(request, result_id, results.take_back_result)


@require_POST
def let_stand(request: HttpRequest, result_id: str) -> HttpResponse:
    return _change(request, result_id, results.let_result_stand)


def _change(request: HttpRequest, result_id: str, service: Callable[..., Entry]) -> HttpResponse:
    viewer, row, finding = find_result(request, result_id)
    form = ShownForm(posted(request))
    may_change = finding and finding.may_change(viewer)
    context = {
        "finding": finding,
        "may_change": may_change,
        "to_roll": [(need, "") for need in _dice(finding)],
    }
    dialog = Dialog("Change a result", form, template="wizard/change.html", context=context)
    return act(request, viewer, dialog, lambda actor: service(actor, row, form.cleaned_data["version"]))


def _dice(finding: Finding | None) -> list[Need]:
    """What it asks for, found by trying it with no dice."""
    try:
        if finding and finding.repair:
            finding.repair.roll(Dice())
        elif finding and finding.tested:
            fault_test(finding.tested, Dice())
    except DiceNeeded as needed:
        return [needed.need]
    return []
