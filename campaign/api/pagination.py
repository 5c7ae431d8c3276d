"""Lists come as `{"next", "previous", "results"}`."""

from typing import Any

from django.db.models import QuerySet
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import remove_query_param, replace_query_param

from campaign.models import Entry


class Pages(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 500

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"next": self.get_next_link(), "previous": self.get_previous_link(), "results": data})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        link = {"type": "string", "format": "uri", "nullable": True}
        properties = {"next": link, "previous": link, "results": schema}
        return {"type": "object", "required": list(properties), "properties": properties}


class LogPages(Pages):
    """Pages from an entry's id, so that a growing log skips nothing and its numbering stays secret."""

    def read(
        self, request: Request, entries: QuerySet[Entry], start: Entry | None, *, oldest_first: bool
    ) -> list[Entry]:
        if start:
            beyond = "number__gt" if oldest_first else "number__lt"
            entries = entries.filter(**{beyond: start.number})
        size = self.get_page_size(request) or self.page_size
        found = list((entries.reverse() if oldest_first else entries)[: size + 1])
        onward, back = ("after", "before") if oldest_first else ("before", "after")
        url = remove_query_param(request.build_absolute_uri(), onward)
        self._next = replace_query_param(url, onward, found[size - 1].id) if len(found) > size else None
        self._previous = replace_query_param(url, back, found[0].id) if start and found else None
        return found[:size]

    def get_next_link(self) -> str | None:
        return self._next

    def get_previous_link(self) -> str | None:
        return self._previous

    def get_schema_operation_parameters(self, view: Any) -> list[dict[str, Any]]:
        parameters = super().get_schema_operation_parameters(view)
        return [each for each in parameters if each["name"] != self.page_query_param]
