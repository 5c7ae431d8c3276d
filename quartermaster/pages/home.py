"""Someone's campaigns, and starting another."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_GET, require_POST

from campaign.models import Campaign, User
from campaign.models.base import new_id
from campaign.pages.fields import form_field
from campaign.pages.forms import posted
from campaign.pages.rendering import page
from campaign.retries import once
from campaign.services.deletion import recently_deleted
from equipment.services.campaigns import create_campaign
from quartermaster.demo import demo_for
from rules.alphabet import alphabetical
from rules.system import System
from rules.systems import systems


class CampaignForm(forms.ModelForm[Campaign]):
    class Meta:
        model = Campaign
        fields = ["name", "system"]
        widgets = {"name": forms.TextInput({"autofocus": True})}

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data)
        for key, game in systems().items():
            for setting, ticked in game.advised_settings().items():
                self.fields[f"{key}.{setting}"] = form_field(game.setting_fields[setting])
                self.initial[f"{key}.{setting}"] = ticked

    @property
    def games(self) -> list[tuple[type[System], list[forms.BoundField]]]:
        """Each with the boxes for its newer rules."""
        return [
            (game, [self[f"{key}.{each.key}"] for each in game.new_rules()])
            for key, game in systems().items()
        ]

    @property
    def values(self) -> dict[str, Any]:
        given, key = self.cleaned_data, self.cleaned_data["system"]
        settings = {each.key: given[f"{key}.{each.key}"] for each in systems()[key].new_rules()}
        return {"name": given["name"], "system": key, "settings": settings}


@require_GET
def home(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    current = request.user.memberships.current().select_related("campaign")
    members = sorted(current, key=lambda each: (each.campaign.is_demo, alphabetical(each.campaign.name)))
    context = {
        "title": "Campaigns",
        "members": members,
        "deleted": [member.campaign for member in recently_deleted(request.user)],
        "has_demo": any(each.campaign.is_demo for each in members),
    }
    return page(request, None, "campaigns/home.html", context)


def create(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    form = CampaignForm(posted(request))
    if form.is_valid():
        asked = f"{request.POST.get('key') or new_id()} {form.values}"
        campaign_id = once(user, asked, asked, lambda: create_campaign(user, form.values).campaign.id)
        return redirect("dashboard", campaign_id)
    context = {"title": "A new campaign", "form": form}
    return page(request, None, "campaigns/new.html", context, status=400 if form.errors else 200)


@require_POST
def open_demo(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    demo_for(request.user)
    return redirect("home")
