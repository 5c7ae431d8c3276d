from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.accounts import TokenSerializer
from campaign.api.views import Endpoint, ListEndpoint
from campaign.journal import Actor
from campaign.models import Bot
from campaign.models.bots import BOT_NAME_LENGTH
from campaign.services.bots import bots_of, make_bot, revoke_bot
from campaign.viewer import find_bot, find_campaign


class BotSerializer(TokenSerializer):
    name = serializers.CharField(max_length=BOT_NAME_LENGTH)
    maker = serializers.CharField(
        source="maker.user.username", read_only=True, help_text="It lasts while they are a GM here."
    )


class BotList(ListEndpoint):
    """A campaign's bots, for a GM. Each sees only what the table view shows."""

    shows = BotSerializer
    gm_only = True
    shown_once = ("secret",)

    def get(self, request: Request, pk: str) -> Response:
        viewer = find_campaign(request, pk)
        viewer.require_gm("see the bots")
        return self.page(viewer, bots_of(viewer.campaign))

    def post(self, request: Request, pk: str) -> Response:
        given, secret = self.accept(find_campaign(request, pk)), Bot.new_secret()
        entry = make_bot(given.actor, secret, **given.values)
        viewer, bot = find_bot(request, entry.result["id"])
        [shown] = self.render(viewer, [bot])
        return Response(shown | {"secret": secret}, status.HTTP_201_CREATED)


class BotDetail(Endpoint):
    """Revokes a bot, and ends its stream. Any GM of its campaign can."""

    shows = BotSerializer

    def delete(self, request: Request, pk: str) -> Response:
        viewer, bot = find_bot(request, pk)
        revoke_bot(Actor(viewer), bot)
        return self.deleted()
