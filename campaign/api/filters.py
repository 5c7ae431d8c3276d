from typing import Any

from rest_framework import serializers

from campaign.api.serializers import Output
from campaign.models.base import NAME_LENGTH


class Filters(Output):
    """Each field's `source` is its lookup, so a valid query can be handed straight to `filter()`."""

    def to_internal_value(self, data: Any) -> Any:
        # PostgreSQL refuses to look one up.
        if mangled := [name for name in self.fields if "\0" in data.get(name, "")]:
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
