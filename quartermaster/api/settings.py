from typing import Any

REST_FRAMEWORK: dict[str, Any] = {
    # The first names the challenge, which is what makes a missing login a 401 and not a 403.
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "campaign.api.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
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
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "docExpansion": "none", "filter": True},
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}
