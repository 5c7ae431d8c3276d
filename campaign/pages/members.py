"""Who is at the table, and inviting more."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from campaign.addresses import is_local_only, public_url
from campaign.models import Entry, FormerPlayer, Invitation, Member, Role
from campaign.models.campaigns import INVITATION_DAYS
from campaign.pages.acting import Dialog, act
from campaign.pages.choices import RowChoice
from campaign.pages.fields import Number
from campaign.pages.forms import posted
from campaign.pages.rendering import page
from campaign.services import members
from campaign.services.accounts import why_not_reset
from campaign.services.bots import bots_of
from campaign.strays import strays
from campaign.viewer import Viewer, find, find_campaign


class SeatForm(forms.Form):
    role = forms.ChoiceField(choices=Role.choices)

    def __init__(self, data: QueryDict | None, viewer: Viewer, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["side"] = RowChoice(viewer.sides(), help_text="A GM sees every side.")
        self.order_fields(["role", "side"])


class MemberForm(SeatForm):
    """Sends only what was changed, so that it never puts back what another GM has just set."""

    def __init__(self, data: QueryDict | None, viewer: Viewer, member: Member) -> None:
        super().__init__(data, viewer, initial={"role": member.role, "side": member.side_id})
        for field in self.fields.values():
            field.show_hidden_initial = True
        if played := ", ".join(map(str, members.played_by(member))):
            self.fields["with_characters"] = forms.BooleanField(
                label=f"Move {played} to that side too",
                help_text="Everyone on a side can read the sheets of its characters.",
                initial=True,
                required=False,
            )

    @property
    def values(self) -> dict[str, Any]:
        sent = {*self.changed_data, "with_characters"}
        return {name: value for name, value in self.cleaned_data.items() if name in sent}


class InvitationForm(SeatForm):
    days = Number(label="Good for, in days", initial=INVITATION_DAYS, units=("days", "day"))

    def clean_days(self) -> int:
        days: int | None = self.cleaned_data["days"]
        return INVITATION_DAYS if days is None else days


@require_GET
def group(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = find_campaign(request, campaign_id)
    campaign, sides = viewer.campaign, {side.id: side for side in viewer.sides()}
    seats = [
        {
            "member": member,
            "side": sides.get(member.side_id or ""),
            "why_not_reset": viewer.is_gm and viewer.user and why_not_reset(viewer.user, member.user),
        }
        for member in campaign.members.select_related("user")
    ]
    open_invitations = campaign.invitations.filter(expires_at__gt=timezone.now()).select_related("side")
    rules = viewer.rules
    context = {
        "title": "Group",
        "seats": seats,
        "strays": strays(viewer),
        "sides": sides.values(),
        "former_players": _former_players(viewer) if viewer.is_gm else [],
        "invitations": open_invitations if viewer.is_gm else [],
        "bots": bots_of(campaign) if viewer.is_gm else [],
        "settings": [(field.label, field.show(rules.settings[field.key])) for field in rules.setting_fields],
    }
    return page(request, viewer, "campaigns/group.html", context)


def _former_players(viewer: Viewer) -> list[tuple[FormerPlayer, list[str]]]:
    waiting = list(viewer.campaign.former_players.all())
    names = dict(viewer.characters().values_list("id", "name")) if waiting else {}
    return [(each, [names[key] for key in each.character_ids if key in names]) for each in waiting]


def _show_invitation(entry: Entry) -> str:
    return reverse("invitation", args=[entry.result["id"]])


@require_POST
def invite_back(request: HttpRequest, former_id: str) -> HttpResponse:
    viewer, former = find(request, FormerPlayer, former_id)
    dialog = Dialog("Invite back")
    return act(
        request, viewer, dialog, lambda actor: members.invite(actor, former_player=former), _show_invitation
    )


@require_POST
def forget(request: HttpRequest, former_id: str) -> HttpResponse:
    viewer, former = find(request, FormerPlayer, former_id)
    return act(request, viewer, Dialog("Forget"), lambda actor: members.forget_former_player(actor, former))


def invite(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = find_campaign(request, campaign_id)
    viewer.require_gm("invite people")
    form = InvitationForm(posted(request), viewer)
    intro = (
        "A whole table can share one player's invitation. A GM's works once. "
        "It does not move anyone who has already joined: use Role and side for that."
    )
    return act(
        request,
        viewer,
        Dialog("Invite", form, "Show the QR code", intro),
        lambda actor: members.invite(actor, **form.cleaned_data),
        then=_show_invitation,
    )


@require_GET
def invitation(request: HttpRequest, invitation_id: str) -> HttpResponse:
    viewer, invitation = find(request, Invitation, invitation_id)
    viewer.require_gm("see an invitation")
    context = {
        "title": "Invitation",
        "invitation": invitation,
        "url": (url := public_url(request, invitation.get_absolute_url())),
        "local_only": is_local_only(url),
        "members": viewer.campaign.members.select_related("user"),
    }
    return page(request, viewer, "campaigns/invitation.html", context)


@require_POST
def revoke(request: HttpRequest, invitation_id: str) -> HttpResponse:
    viewer, invitation = find(request, Invitation, invitation_id)
    return act(request, viewer, Dialog("Revoke"), lambda actor: members.revoke_invitation(actor, invitation))


def edit_member(request: HttpRequest, member_id: str) -> HttpResponse:
    viewer, member = find(request, Member, member_id)
    viewer.require_gm("change a member's role or side")
    form = MemberForm(posted(request), viewer, member)
    dialog = Dialog(str(member), form)
    return act(request, viewer, dialog, lambda actor: members.edit_member(actor, member, **form.values))


def remove_member(request: HttpRequest, member_id: str) -> HttpResponse:
    viewer, member = find(request, Member, member_id)
    leaving = member == viewer.member
    if not leaving:
        viewer.require_gm("remove a member")

    def then(entry: Entry) -> str:
        return reverse("home") if leaving else ""

    # It asks first, because it has no undo.
    intro = "Their characters stay. Only an invitation brings them back, so revoke any that they still have."
    dialog = (
        Dialog("Leave this campaign?", submit="Leave")
        if leaving
        else Dialog(f"Remove {member}?", None, "Remove", intro)
    )
    return act(request, viewer, dialog, lambda actor: members.remove_member(actor, member), then)
