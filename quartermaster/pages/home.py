"""Someone's campaigns, and starting another."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_GET, require_POST

from campaign.models import Campaign, User
from campaign.models.base import new_id
from campaign.pages.forms import posted
from campaign.pages.rendering import page
from campaign.retries import once
from campaign.services.deletion import recently_deleted
from equipment.services.campaigns import create_campaign
from quartermaster.demo import demo_for
from rules.alphabet import alphabetical
from rules.systems import systems


class CampaignForm(forms.ModelForm[Campaign]):
    class Meta:
        model = Campaign
        fields = ["name", "system"]
        widgets = {"name": forms.TextInput({"autofocus": True})}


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
        asked = f"{request.POST.get('key') or new_id()} {form.cleaned_data}"
        campaign_id = once(user, asked, asked, lambda: create_campaign(user, form.cleaned_data).campaign.id)
        return redirect("dashboard", campaign_id)
    context = {"title": "A new campaign", "form": form, "systems": systems().values()}
    return page(request, None, "campaigns/new.html", context, status=400 if form.errors else 200)


@require_POST
def open_demo(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    demo_for(request.user)
    return redirect("home")
