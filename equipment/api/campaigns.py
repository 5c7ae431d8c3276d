"""The list of campaigns is here because a new one comes with a stocked armoury."""

from collections.abc import Sequence
from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.campaigns import CampaignSerializer
from campaign.api.views import ListEndpoint
from campaign.models import Bot
from campaign.viewer import Viewer, find_campaign
from equipment.services.campaigns import create_campaign


class CampaignList(ListEndpoint):
    """Your campaigns. Anyone can create one, and is its GM."""

    shows = CampaignSerializer

    def get(self, request: Request) -> Response:
        if isinstance(bot := request.auth, Bot):
            return self.page(None, [find_campaign(request, bot.maker.campaign_id)])
        seats = self.user.memberships.current().select_related("campaign")
        return self.page(None, [Viewer.of(member) for member in seats])

    def post(self, request: Request) -> Response:
        values = {name: value for name, value in self.body().items() if name not in ("version", "override")}
        return self.created(None, create_campaign(self.user, values))

    def render(self, viewer: Viewer | None, rows: Sequence[Viewer]) -> Sequence[Any]:
        render = super().render
        return [render(each, [each.campaign])[0] for each in rows]
