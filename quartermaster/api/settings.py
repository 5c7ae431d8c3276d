from typing import Any

from django.core.exceptions import ImproperlyConfigured

# Each for a minute. docs/api.md says who is counted together.
USUAL_RATE_LIMITS = {"requests": 20_000, "bad_tokens": 300, "sign_ups": 60, "passwords": 10}

REST_FRAMEWORK: dict[str, Any] = {
    # The first names the challenge, which is what makes a missing login a 401 and not a 403.
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "campaign.api.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": [
        "rest_framework.permissions.IsAuthenticated",
        "campaign.api.limits.WithinScope",
    ],
    "DEFAULT_THROTTLE_CLASSES": ["campaign.api.limits.RequestRate"],
    "DEFAULT_PARSER_CLASSES": ["campaign.api.parsers.ObjectParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "campaign.api.schema.EndpointSchema",
    "EXCEPTION_HANDLER": "campaign.api.errors.exception_handler",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}

SPECTACULAR_SETTINGS: dict[str, Any] = {
    "TITLE": "Quartermaster",
    "DESCRIPTION": (
        "Creating answers 201 with the object, and a verb answers 200 with its journal entry. "
        "Ids are opaque, weights are decimal strings, and enumerations may grow."
    ),
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "GET_LIB_DOC_EXCLUDES": "campaign.api.schema.plumbing",
    "SERVE_INCLUDE_SCHEMA": False,
    # Enumerations stay inline, because `status`, `role` and `kind` each name several.
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enum_id_removal",
        "combat.api.schema.describe_actions",
    ],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "SWAGGER_UI_SETTINGS": {"docExpansion": "none", "filter": True, "defaultModelExpandDepth": 3},
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}


def rate_limits(text: str) -> dict[str, int]:
    """Lays something like `requests=600,sign_ups=0` over the usual limits."""
    limits = dict(USUAL_RATE_LIMITS)
    for pair in text.replace(",", " ").split():
        kind, _, limit = pair.partition("=")
        if kind not in limits or not limit.isdecimal():
            raise ImproperlyConfigured(
                "QUARTERMASTER_RATE_LIMITS must look like requests=600,sign_ups=0, "
                f"with any of {', '.join(limits)}."
            )
        limits[kind] = int(limit)
    return limits
