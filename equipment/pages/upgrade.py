"""What is new since a campaign began, and bringing its starting entries up to date."""

from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.pages.acting import Dialog, act
from campaign.pages.fields import form_field
from campaign.pages.forms import posted
from campaign.viewer import find_campaign
from equipment.services.upgrade import dismiss_upgrade, update_starting_entries
from equipment.upgrade.offers import doubles_to_check, rules_on_offer
from equipment.upgrade.starting import Restocking


class CopiesForm(forms.Form):
    copies = forms.BooleanField(required=False)


def upgrade(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = find_campaign(request, campaign_id)
    viewer.require_gm("see what is new")
    campaign, rules = viewer.campaign, viewer.rules
    form = forms.Form(posted(request))
    # Every new rule can be sent, in case another GM has put the notice away in the meantime.
    form.fields = {each.key: form_field(each) for each in rules.new_rules()}
    context = {
        "new_rules": [form[each.key] for each in rules_on_offer(campaign, rules)],
        "plan": Restocking(campaign, rules),
        "doubles": doubles_to_check(campaign, rules),
    }
    return act(
        request,
        viewer,
        Dialog("What is new", form, template="campaigns/upgrade.html", context=context, inline=True),
        lambda actor: dismiss_upgrade(actor, [key for key, ticked in form.cleaned_data.items() if ticked]),
        then=lambda entry: campaign.get_absolute_url(),
    )


def update_entries(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = find_campaign(request, campaign_id)
    viewer.require_gm("edit the catalogue")
    plan, form = Restocking(viewer.campaign, viewer.rules), CopiesForm(posted(request))
    dialog = Dialog(
        "Update the starting entries that I have not edited",
        form,
        "Update",
        template="gear/starting_entries.html",
        context={"plan": plan},
        shows=f"{len(plan.updated)} to update and {len(plan.added)} to add",
    )
    return act(
        request, viewer, dialog, lambda actor: update_starting_entries(actor, form.cleaned_data["copies"])
    )
