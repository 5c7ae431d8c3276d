"""Making and revoking a campaign's bots."""

from functools import partial

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.errors import Conflict
from campaign.journal import Actor
from campaign.models import Bot
from campaign.pages.acting import SHOWN_ONCE, Dialog, act, leading_to, show, unless_repeated
from campaign.pages.forms import posted
from campaign.services import bots
from campaign.viewer import find_bot, find_campaign


class BotForm(forms.ModelForm[Bot]):
    class Meta:
        model = Bot
        fields = ["name", "read_only"]
        help_texts = {"read_only": "Otherwise it can also add remarks to the log, but change nothing else."}


def create(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = find_campaign(request, campaign_id)
    viewer.require_gm("make a bot")
    form = BotForm(posted(request), initial={"read_only": True})
    intro = "It sees only what the table view shows, and lasts while you are a GM here."
    dialog = Dialog("A new bot", form, "Make its token", intro)
    if not form.is_valid():
        return show(request, viewer, dialog, 400 if form.errors else 200)
    secret = Bot.new_secret()
    make = partial(bots.make_bot, Actor(viewer), secret, **form.cleaned_data)
    try:
        if not unless_repeated(request, make, leading_to(reverse("group", args=[campaign_id]))):
            raise Conflict(SHOWN_ONCE)
    except Conflict as conflict:
        return show(request, viewer, dialog, 409, problem=conflict.detail)
    # No redirect, because the secret would have to be stored somewhere to survive one.
    made = Dialog(form.cleaned_data["name"], template="campaigns/bot.html")
    return show(request, viewer, made, secret=secret)


@require_POST
def revoke(request: HttpRequest, bot_id: str) -> HttpResponse:
    viewer, bot = find_bot(request, bot_id)
    return act(request, viewer, Dialog("Revoke"), lambda actor: bots.revoke_bot(actor, bot))
