from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.fields import DiscreetId
from campaign.api.serializers import RowSerializer
from campaign.api.views import Endpoint, ListEndpoint
from campaign.journal import Actor
from campaign.models import Member
from campaign.services.members import edit_member, remove_member
from campaign.viewer import Viewer, find, find_campaign


class MemberSerializer(RowSerializer):
    user = serializers.CharField(source="user.username", read_only=True)
    side = DiscreetId(Viewer.sides, allow_null=True, help_text="Null for a GM, or a side unknown to you.")
    with_characters = serializers.BooleanField(
        required=False, write_only=True, help_text="Moves the characters that they play to their side too."
    )

    class Meta:
        model = Member
        fields = ["campaign", "user", "role", "side"]
        read_only_fields = ["campaign"]


class MemberList(ListEndpoint):
    """Everyone in the campaign. People join by invitation."""

    shows = MemberSerializer

    def get(self, request: Request, pk: str) -> Response:
        viewer = find_campaign(request, pk)
        return self.page(viewer, viewer.campaign.members.select_related("user"))


class MemberDetail(Endpoint):
    """A membership. A GM can end any, and a player their own."""

    shows = MemberSerializer
    gm_only = True

    def get(self, request: Request, pk: str) -> Response:
        return self.show(*find(request, Member, pk))

    def patch(self, request: Request, pk: str) -> Response:
        viewer, member = find(request, Member, pk)
        given = self.accept(viewer)
        edit_member(given.actor, member, **given.values)
        return self.get(request, pk)

    def delete(self, request: Request, pk: str) -> Response:
        viewer, member = find(request, Member, pk)
        remove_member(Actor(viewer), member)
        return self.deleted()
