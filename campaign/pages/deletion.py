"""Deleting a campaign, and taking that back."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.models import User
from campaign.models.campaigns import DELETED_KEPT_FOR
from campaign.pages.acting import Dialog, act, leading_to, unless_repeated
from campaign.pages.rendering import go_to
from campaign.services.deletion import delete_campaign, take_back_campaign
from campaign.viewer import find_campaign


def delete(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = find_campaign(request, campaign_id)
    viewer.require_gm("delete the campaign")
    intro = (
        f"It vanishes for everyone at once. For {DELETED_KEPT_FOR.days} days, any of its GMs can take it"
        " back from their list of campaigns. After that it is gone for good."
    )
    dialog = Dialog(f"Delete {viewer.campaign}?", submit="Delete", intro=intro)
    return act(request, viewer, dialog, delete_campaign, then=lambda entry: reverse("home"))


@require_POST
def take_back(request: HttpRequest, campaign_id: str) -> HttpResponse:
    assert isinstance(request.user, User)
    dashboard = reverse("dashboard", args=[campaign_id])
    restore = partial(take_back_campaign, request.user, campaign_id)
    if done := unless_repeated(request, restore, leading_to(dashboard)):
        messages.success(request, f"The campaign {done.campaign} is back.")
    return go_to(request, dashboard)
