"""A journal entry, as one viewer is told it."""

from typing import Any

from rest_framework import serializers

from campaign.api.serializers import Output
from campaign.log import Told


class RollSerializer(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    sides = serializers.IntegerField()
    faces = serializers.ListField(child=serializers.IntegerField())
    typed = serializers.BooleanField(help_text="False if the server rolled.")
    said = serializers.CharField(help_text="Set if only a total was typed. The faces then stand in for it.")


class RaisedPromptSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    character = serializers.CharField()
    action = serializers.CharField()
    text = serializers.CharField()


class EntrySerializer(Output):
    id = serializers.CharField(allow_null=True, help_text="Null if nothing changed, so nothing was written.")
    kind = serializers.CharField()
    at = serializers.DateTimeField()
    user = serializers.CharField(allow_null=True)
    characters = serializers.ListField(child=serializers.CharField())
    summary = serializers.CharField()
    dice = RollSerializer(many=True)
    working = serializers.SerializerMethodField()
    result = serializers.DictField()
    prompts = RaisedPromptSerializer(many=True)
    game = serializers.CharField(allow_null=True, help_text="The latest game to have started by then.")
    undoes = serializers.CharField(allow_null=True)
    undone = serializers.BooleanField()
    can_undo = serializers.BooleanField()

    def get_working(self, told: Told) -> list[str]:
        return [line.text for line in told.working]
