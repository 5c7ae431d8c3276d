"""The shape in which a quality is written, and the words that a game allows in it."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.reference import Texts
from campaign.api.serializers import Input, Output
from campaign.api.views import Endpoint
from campaign.viewer import find_campaign
from rules.qualities.quality import Operation, Sort, Step, Takes
from rules.qualities.reading import MAX_NAME, MAX_RATING, MAX_REMINDER

_COUNTED = {
    "type": "object",
    "description": "`constant + factor × quantity`, and then half of that if `halved`.",
    "properties": {
        "constant": {"type": "integer"},
        "quantity": {"type": "string"},
        "factor": {"type": "integer"},
        "halved": {"type": "boolean"},
    },
}


@extend_schema_field({"oneOf": [{"type": "integer"}, _COUNTED]})
class AmountField(serializers.JSONField):
    pass


class QualityPartSerializer(serializers.Serializer[Any]):
    when = Texts(
        required=False,
        help_text="Each has to hold: `aimed`, `not melee`, `foe_has prone or foe_has stunned`.",
    )


class QualityLineSerializer(QualityPartSerializer):
    target = serializers.CharField(help_text="One of the vocabulary's `targets` or `stats`.")
    amount = AmountField()
    operation = serializers.ChoiceField([each.value for each in Operation], required=False)
    offered = serializers.CharField(required=False, help_text="The words of a tick box that it waits for.")


class QualityGrantSerializer(QualityPartSerializer):
    word = serializers.CharField(help_text="Another quality, such as `Proven (3)`.")
    removes = serializers.BooleanField(required=False)


class QualityRiderSerializer(QualityPartSerializer):
    on = serializers.CharField(help_text="One of the vocabulary's `occasions`.")
    to_bearer = serializers.BooleanField(required=False)
    delayed = serializers.BooleanField(required=False, help_text="It waits for the end of their turn.")
    test = serializers.CharField(required=False)
    difficulty = AmountField(required=False)
    on_a_pass = serializers.BooleanField(required=False)
    condition = serializers.CharField(required=False)
    turns = AmountField(required=False)
    harm = serializers.CharField(required=False)
    dice = serializers.CharField(required=False)
    amount = AmountField(required=False)
    heals = serializers.BooleanField(required=False)


def _parts(shape: type[QualityPartSerializer]) -> serializers.JSONField:
    """The shape only describes them: the services check them against the campaign's game."""

    @extend_schema_field(shape(many=True))
    class Parts(serializers.JSONField):
        pass

    return Parts(required=False)


class WrittenQuality(Input):
    name = serializers.CharField(max_length=MAX_NAME)
    sort = serializers.ChoiceField([each.value for each in Sort])
    reminder = serializers.CharField(required=False, allow_blank=True, max_length=MAX_REMINDER)
    takes = serializers.ChoiceField(
        [each.value for each in Takes], required=False, help_text="What goes in its brackets."
    )
    usual_rating = serializers.IntegerField(
        required=False, allow_null=True, min_value=0, max_value=MAX_RATING
    )
    lines = _parts(QualityLineSerializer)
    grants = _parts(QualityGrantSerializer)
    riders = _parts(QualityRiderSerializer)
    immune = Texts(required=False, help_text="Conditions that no rule can give its bearer.")
    reminds = serializers.ListField(
        child=serializers.ChoiceField([each.value for each in Step]),
        required=False,
        help_text="Where its reminder is shown.",
    )


class Labels(serializers.DictField):
    child = serializers.CharField()


class VocabularySerializer(Output):
    targets = Labels(help_text="The figures that a line can change.")
    stats = Labels(help_text="What a line can add to on the sheet.")
    checks = Labels(help_text="For `when`. One with `{}` in its label is followed by a name or a number.")
    quantities = Labels(help_text="What an amount can be counted from.")
    occasions = Labels(help_text="For a rider's `on`.")
    tests = Labels(help_text="For a rider's `test`.")
    harms = Labels(help_text="For a rider's `harm`.")
    conditions = Labels(help_text="Those that the game's rules give.")


class QualityVocabulary(Endpoint):
    """The words in which this campaign's qualities can be written, each with its label."""

    shows = VocabularySerializer

    def get(self, request: Request, pk: str) -> Response:
        viewer = find_campaign(request, pk)
        words = viewer.rules.vocabulary()
        return self.show(viewer, {name: words.labels(name) for name in VocabularySerializer().get_fields()})
