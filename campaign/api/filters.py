from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from rest_framework import serializers

from campaign.api.serializers import Output
from campaign.listing import Listing
from campaign.models.base import NAME_LENGTH
from rules.alphabet import finder

M = TypeVar("M", bound=Model)

NAME_SEARCH = "name__icontains"


class Filters(Output):
    """Each field's `source` is its lookup, so a valid query can be handed straight to `filtered`."""

    def to_internal_value(self, data: Any) -> Any:
        # PostgreSQL refuses to look one up.
        if mangled := [name for name, text in data.items() if name in self.fields and "\0" in text]:
            raise serializers.ValidationError(
                {name: ["Null characters are not allowed."] for name in mangled}
            )
        return super().to_internal_value(data)


def name_search() -> serializers.CharField:
    return serializers.CharField(
        source=NAME_SEARCH,
        max_length=NAME_LENGTH,
        required=False,
        allow_blank=True,
        help_text="Part of the name. Capitals and accents do not matter.",
    )


def filtered(rows: QuerySet[M], query: Mapping[str, Any]) -> QuerySet[M] | Sequence[M]:
    """The rows that a valid query asks for, in the order that they had."""
    rows = rows.filter(**{lookup: value for lookup, value in query.items() if lookup != NAME_SEARCH})
    if not (part := query.get(NAME_SEARCH)):
        return rows
    finds, names = finder(part), rows.prefetch_related(None).values_list("pk", "name")
    return Listing(rows, (row_id for row_id, name in names if finds(name)))
