from typing import Any

from rest_framework import serializers

from campaign.api.serializers import Output
from campaign.models.base import NAME_LENGTH


class Filters(Output):
    """Each field's `source` is its lookup, so a valid query can be handed straight to `filter()`."""

    def to_internal_value(self, data: Any) -> Any:
        # PostgreSQL refuses to look one up.
        if mangled := [name for name, text in data.items() if name in self.fields and "\0" in text]:
            raise serializers.ValidationError(
                {name: ["Null characters are not allowed."] for name in mangled}
            )
        return super().to_internal_value(data)


def name_search() -> serializers.CharField:
    return serializers.CharField(
        source="name__icontains",
        max_length=NAME_LENGTH,
        required=False,
        allow_blank=True,
        help_text="Part of the name.",
    )
