from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.serializers import Output, Strict
from campaign.api.views import Endpoint
from quartermaster.demo import demo_for


class DemoInput(Strict):
    """It takes nothing."""


class DemoSerializer(Output):
    campaigns = serializers.ListField(child=serializers.CharField(), help_text="Their ids.")


class Demo(Endpoint):
    """Gives you a demo campaign in each game, as its GM, unless you are already in one."""

    shows = DemoSerializer
    takes = DemoInput

    def post(self, request: Request) -> Response:
        self.body()
        return self.show(None, {"campaigns": [campaign.id for campaign in demo_for(self.user)]})
