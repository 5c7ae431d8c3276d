from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.fields import DiscreetId, Ids
from campaign.api.serializers import Output
from campaign.api.views import Endpoint, ListEndpoint
from campaign.journal import Actor
from campaign.models import FormerPlayer
from campaign.services.members import forget_former_player
from campaign.viewer import Viewer, find, find_campaign


class FormerPlayerSerializer(Output):
    id = serializers.CharField()
    name = serializers.CharField()
    side = DiscreetId(Viewer.sides, source="side_id", allow_null=True)
    characters = Ids(Viewer.characters, source="character_ids")


class FormerPlayerList(ListEndpoint):
    """Those who played before the campaign was imported. Name one in an invitation to bring them back."""

    shows = FormerPlayerSerializer

    def get(self, request: Request, pk: str) -> Response:
        viewer = find_campaign(request, pk)
        viewer.require_gm("see who is being waited for")
        return self.page(viewer, viewer.campaign.former_players.all())


class FormerPlayerDetail(Endpoint):
    """Stops waiting for them."""

    shows = FormerPlayerSerializer

    def delete(self, request: Request, pk: str) -> Response:
        viewer, former = find(request, FormerPlayer, pk)
        forget_former_player(Actor(viewer), former)
        return self.deleted()
