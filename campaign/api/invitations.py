from django.shortcuts import get_object_or_404
from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.addresses import public_url
from campaign.api.fields import Id
from campaign.api.serializers import RowSerializer
from campaign.api.views import Endpoint, ListEndpoint, Verb
from campaign.journal import Actor
from campaign.models import Invitation
from campaign.services.members import MAX_INVITATION_DAYS, invite, join_campaign, revoke_invitation
from campaign.viewer import Viewer, find, find_campaign


class InvitationSerializer(RowSerializer):
    side = Id(Viewer.sides, required=False, allow_null=True, help_text="For a player. By default, the party.")
    former_player = Id(
        lambda viewer: viewer.campaign.former_players.all(),
        required=False,
        allow_null=True,
        help_text="Whoever accepts takes over their side and characters.",
    )
    url = serializers.SerializerMethodField(help_text="The page to send them to.")
    days = serializers.IntegerField(
        min_value=1, max_value=MAX_INVITATION_DAYS, required=False, write_only=True
    )

    class Meta:
        model = Invitation
        fields = ["campaign", "code", "url", "role", "side", "expires_at"]
        read_only_fields = ["campaign", "expires_at"]

    def get_url(self, invitation: Invitation) -> str:
        return public_url(self.context["request"], invitation.get_absolute_url())


class InvitationList(ListEndpoint):
    """The invitations that can still be accepted. Only a GM sees them."""

    shows = InvitationSerializer
    gm_only = True
    grants_access = True

    def get(self, request: Request, pk: str) -> Response:
        viewer = find_campaign(request, pk)
        viewer.require_gm("see the invitations")
        return self.page(viewer, viewer.campaign.invitations.filter(expires_at__gt=timezone.now()))

    def post(self, request: Request, pk: str) -> Response:
        given = self.accept(find_campaign(request, pk))
        entry = invite(given.actor, **given.values)
        return self.created(*find(request, Invitation, entry.result["id"]))


class InvitationDetail(Endpoint):
    """Revokes an invitation."""

    shows = InvitationSerializer

    def delete(self, request: Request, code: str) -> Response:
        invitation = get_object_or_404(Invitation, code=code)
        revoke_invitation(Actor(find_campaign(request, invitation.campaign_id)), invitation)
        return self.deleted()


class Accept(Verb):
    """Joins the campaign. `result` has the `campaign`, and the membership's `id`."""

    def post(self, request: Request, code: str) -> Response:
        self.body()
        entry = join_campaign(self.user, code)
        return self.told(find_campaign(request, entry.campaign_id), entry)
