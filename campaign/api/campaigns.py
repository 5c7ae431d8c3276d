from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.declared import Declared
from campaign.api.serializers import VersionedSerializer
from campaign.api.views import Endpoint
from campaign.journal import Actor
from campaign.models import Campaign, Role
from campaign.services.campaigns import edit_campaign
from campaign.services.deletion import delete_campaign
from campaign.viewer import find_campaign


class CampaignSerializer(VersionedSerializer):
    settings = Declared("setting_fields", required=False, help_text="The game's, merged by key.")
    role = serializers.SerializerMethodField(help_text="Yours.")

    class Meta:
        model = Campaign
        fields = ["name", "system", "settings", "role", "notes", "gm_notes"]

    def get_role(self, campaign: Campaign) -> Role:
        return Role.GM if self.viewer.is_gm else Role.PLAYER


class CampaignDetail(Endpoint):
    """A campaign and its rule settings. One that is deleted can be taken back for 30 days."""

    shows = CampaignSerializer
    gm_only = True

    def get(self, request: Request, pk: str) -> Response:
        viewer = find_campaign(request, pk)
        return self.show(viewer, viewer.campaign)

    def patch(self, request: Request, pk: str) -> Response:
        given = self.accept(find_campaign(request, pk))
        edit_campaign(given.actor, given.values, given.version)
        return self.get(request, pk)

    def delete(self, request: Request, pk: str) -> Response:
        delete_campaign(Actor(find_campaign(request, pk)))
        return self.deleted()
