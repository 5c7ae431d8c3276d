"""Describes each endpoint to OpenAPI from what its class declares."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import get_lib_doc_excludes
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework import serializers
from rest_framework.permissions import SAFE_METHODS

from campaign.api import idempotency
from campaign.api.authentication import BearerAuthentication
from campaign.api.serializers import Output, RowSerializer, Strict
from campaign.api.views import Endpoint, ListEndpoint

RETRY_KEY = OpenApiParameter(
    idempotency.HEADER,
    location=OpenApiParameter.HEADER,
    description="A repeat with the same key gets the first answer, and changes nothing.",
)


def plumbing() -> list[type]:
    """Base classes whose docstrings are no description of their subclasses."""
    return [*get_lib_doc_excludes(), Output, Strict, RowSerializer]  # type: ignore[no-untyped-call]


class NeedSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField()
    sides = serializers.IntegerField()
    label = serializers.CharField()  # type: ignore[assignment]


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField()
    errors = serializers.DictField(  # type: ignore[assignment]
        required=False, help_text="With a 400: lists of messages, by field."
    )
    needs = NeedSerializer(required=False, help_text="With `dice_needed`: the next roll to type in.")
    version = serializers.IntegerField(required=False, help_text="With `stale`: the current version.")


REFUSED = OpenApiResponse(ErrorSerializer, "Refused. Nothing has changed.")


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, Any]:
        return {"type": "http", "scheme": "bearer"}


class EndpointSchema(AutoSchema):
    view: Endpoint  # type: ignore[override]

    def get_description(self) -> str:  # type: ignore[override]
        description = super().get_description()
        reserved = getattr(self.get_request_serializer(), "gm_fields", ())
        if self.method not in ("POST", "PATCH"):
            return description
        if self.view.gm_only:
            return f"{description}\n\nGM only."
        return f"{description}\n\nGM only: {', '.join(reserved)}." if reserved else description

    def get_override_parameters(self) -> list[Any]:
        if self.method not in SAFE_METHODS:
            return [RETRY_KEY]
        return [self.view.filters] if self.view.filters else []

    def get_request_serializer(self) -> Any:
        return None if self.method in SAFE_METHODS else self.view.takes or self.view.shows

    def get_response_serializers(self) -> Any:
        return self._success() | {"4XX": REFUSED}

    def _insert_field_validators(self, field: Any, schema: dict[str, Any]) -> None:
        super()._insert_field_validators(field, schema)  # type: ignore[no-untyped-call]
        # Python's \w takes a letter of any script, and OpenAPI's only ASCII.
        if r"\w" in schema.get("pattern", ""):
            del schema["pattern"]

    def _success(self) -> dict[str, Any]:
        if self.method == "DELETE":
            return {"204": None}
        if not isinstance(self.view, ListEndpoint):
            return {"200": self.view.shows}
        return {"201": self.view.shows} if self.method == "POST" else {"200": self.view.shows(many=True)}
