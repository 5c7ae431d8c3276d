"""The rules reference, with a campaign's settings applied."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.serializers import Output
from campaign.api.views import ListEndpoint
from campaign.viewer import find_campaign
from rules.rulebook import articles


class Texts(serializers.ListField):
    child = serializers.CharField()


class RuleSettingSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    chosen = serializers.CharField(help_text="This campaign's choice, in words.")


class RuleActionSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    cost = serializers.CharField()
    help = serializers.CharField()


class RuleTableSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    headings = Texts()
    rows = serializers.ListField(child=Texts())


class RuleSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(source="rule.key", help_text="What a line of working gives as its `rule`.")
    title = serializers.CharField(source="rule.title")
    section = serializers.CharField(source="rule.section")
    text = serializers.CharField(source="rule.text")
    rulings = Texts(source="rule.rulings", help_text="Our decisions, where the published rule is unclear.")
    unverified = Texts(source="rule.unverified", help_text="Base-game figures that we could not confirm.")
    settings = RuleSettingSerializer(many=True)
    actions = RuleActionSerializer(many=True)
    tables = RuleTableSerializer(many=True)


class RuleSearch(Output):
    search = serializers.CharField(
        default="", allow_blank=True, help_text="Every word, or a synonym, has to be in the rule."
    )


class RuleList(ListEndpoint):
    """The rules that this campaign plays by, in reading order. A search puts the best match first."""

    shows = RuleSerializer
    filters = RuleSearch

    def get(self, request: Request, pk: str) -> Response:
        viewer = find_campaign(request, pk)
        return self.page(viewer, articles(viewer.rules, self.query(viewer)["search"]))
