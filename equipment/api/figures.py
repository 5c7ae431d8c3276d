from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaign.api.declared import Declared
from campaign.api.fields import Modifiers
from campaign.api.serializers import VersionedSerializer
from equipment.models import CatalogueEntry, Item
from equipment.models.items import MAX_CHARGES, MAX_POWER
from rules.gear import Gear
from rules.qualities.explanations import explain_gear
from rules.qualities.reminders import unheeded, unheeded_as_a_mod


def optional_figure(most: int, help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=0,
        max_value=most,
        required=False,
        allow_null=True,
        help_text=f"{help_text} 0 or null for none.",
    )


class ExplanationSerializer(serializers.Serializer[Any]):
    word = serializers.CharField(help_text="As in `traits`.")
    label = serializers.CharField()  # type: ignore[assignment]
    text = serializers.CharField(help_text="What it does.")
    automated = serializers.BooleanField(help_text="False for a reminder, which is left to the table.")
    known = serializers.BooleanField(help_text="Whether the game or the campaign has such a quality.")


class FiguresSerializer(VersionedSerializer):
    """What items and catalogue entries share."""

    traits = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        help_text="As people write them. `Proven (3)` is stored and returned as `proven_3`.",
    )
    qualities = serializers.SerializerMethodField(help_text="With those from its profile, mods and load.")
    warnings = serializers.SerializerMethodField(help_text="Names any unknown trait or missing rating.")
    profile = Declared("profile", required=False, help_text="The game's, merged by key.")
    modifiers = Modifiers(required=False)
    fault_chance = optional_figure(100, "Per cent, after each game in which it is used.")
    power_lasts = optional_figure(MAX_POWER, "Games, away from facilities.")
    charges = optional_figure(MAX_CHARGES, "Shots or doses when full.")
    description = serializers.SerializerMethodField(help_text="The profile on one line.")

    def as_it_stands(self, row: Any) -> Gear:
        return self.viewer.rules.outfit_gear([row.gear])[0]

    def get_description(self, row: Item | CatalogueEntry) -> str:
        return self.viewer.rules.describe(self.as_it_stands(row))

    @extend_schema_field(ExplanationSerializer(many=True))
    def get_qualities(self, row: Item | CatalogueEntry) -> list[dict[str, Any]]:
        return [vars(each) for each in explain_gear(self.viewer.rules.lexicon, self.as_it_stands(row))]

    def get_warnings(self, row: Item | CatalogueEntry) -> list[str]:
        return [*unheeded(self.viewer.rules.lexicon, row.traits), *unheeded_as_a_mod(row.gear)]
