from rest_framework import serializers

from campaign.api.declared import Declared
from campaign.api.fields import Modifiers
from campaign.api.serializers import VersionedSerializer
from equipment.models import CatalogueEntry, Item
from equipment.models.items import MAX_CHARGES, MAX_POWER


def optional_figure(most: int, help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=0,
        max_value=most,
        required=False,
        allow_null=True,
        help_text=f"{help_text} 0 or null for none.",
    )


class FiguresSerializer(VersionedSerializer):
    """What items and catalogue entries share."""

    traits = serializers.ListField(child=serializers.CharField(), required=False)
    profile = Declared("profile", required=False, help_text="The game's, merged by key.")
    modifiers = Modifiers(required=False)
    fault_chance = optional_figure(100, "Per cent, after each game in which it is used.")
    power_lasts = optional_figure(MAX_POWER, "Games, away from facilities.")
    charges = optional_figure(MAX_CHARGES, "Shots or doses when full.")
    description = serializers.SerializerMethodField(help_text="The profile on one line.")

    def get_description(self, row: Item | CatalogueEntry) -> str:
        return self.viewer.rules.describe(row.gear)
