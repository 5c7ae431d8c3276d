"""The list of campaigns is here because a new one comes with a stocked armoury."""

from collections.abc import Sequence
from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.campaigns import CampaignSerializer
from campaign.api.views import ListEndpoint
from campaign.models import Member
from campaign.viewer import Viewer
from equipment.services.campaigns import create_campaign


class CampaignList(ListEndpoint):
    """Your campaigns. Anyone can create one, and is its GM."""

    shows = CampaignSerializer

    def get(self, request: Request) -> Response:
        return self.page(None, self.user.memberships.current().select_related("campaign"))

    def post(self, request: Request) -> Response:
        values = {name: value for name, value in self.body().items() if name not in ("version", "override")}
        return self.created(None, create_campaign(self.user, values).member)

    def render(self, viewer: Viewer | None, rows: Sequence[Member]) -> Sequence[Any]:
        render = super().render
        return [render(Viewer.of(member), [member.campaign])[0] for member in rows]
