from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.campaigns import CampaignSerializer
from campaign.api.serializers import Input
from campaign.api.views import Endpoint, ListEndpoint
from campaign.models import Member
from campaign.services.deletion import recently_deleted, take_back_campaign


class DeletedCampaignSerializer(serializers.Serializer[Member]):
    id = serializers.CharField(source="campaign.id")
    name = serializers.CharField(source="campaign.name")
    system = serializers.CharField(source="campaign.system")
    deleted_at = serializers.DateTimeField(source="campaign.deleted_at")
    kept_until = serializers.DateTimeField(source="campaign.kept_until")


class DeletedCampaignList(ListEndpoint):
    """The deleted campaigns that you ran, and can still take back."""

    shows = DeletedCampaignSerializer

    def get(self, request: Request) -> Response:
        return self.page(None, recently_deleted(self.user))


class TakeBack(Endpoint):
    """Brings a deleted campaign back as it was, with its members and invitations."""

    shows = CampaignSerializer
    takes = Input

    def post(self, request: Request, pk: str) -> Response:
        self.body()
        viewer = take_back_campaign(self.user, pk)
        return self.show(viewer, viewer.campaign)
