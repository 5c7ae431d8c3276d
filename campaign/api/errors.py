"""Every refusal, whoever raised it, as `{"code", "detail"}`."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.http import Http404
from rest_framework import exceptions, status, views
from rest_framework.response import Response
from rest_framework.settings import api_settings

from campaign.errors import Gone, Stale
from rules.dice import DiceNeeded
from rules.errors import Invalid, Refusal

WHOLE_BODY = api_settings.NON_FIELD_ERRORS_KEY


class TooLarge(exceptions.APIException):
    status_code = status.HTTP_413_REQUEST_ENTITY_TOO_LARGE
    default_code = "too_large"


def exception_handler(error: Exception, context: dict[str, Any]) -> Response | None:
    error = _translated(error)
    if isinstance(error, Refusal):
        return _refused(error)
    response = views.exception_handler(error, context)
    if isinstance(error, exceptions.ValidationError) and response:
        errors = _by_field(error.detail)
        response.data = {"code": Invalid.code, "detail": " ".join(_sentences(errors)), "errors": errors}
    elif response:
        detail = response.data["detail"]
        response.data = {"code": detail.code, "detail": str(detail)}
    return response


def _translated(error: Exception) -> Exception:
    match error:
        case Invalid():
            return exceptions.ValidationError(_nested(error.errors))
        case Gone():
            return exceptions.NotFound(str(error))
        case Http404():
            # Django's message would tell a made-up id from one that is being kept secret.
            return exceptions.NotFound()
        case RequestDataTooBig():
            return TooLarge(f"A request can be at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE:,} bytes.")
        case exceptions.ParseError() | SuspiciousOperation():
            return exceptions.ValidationError({WHOLE_BODY: [str(error)]})
    return error


def _refused(refusal: Refusal) -> Response:
    body: dict[str, Any] = {"code": refusal.code, "detail": refusal.detail}
    if isinstance(refusal, DiceNeeded):
        need = refusal.need
        body["needs"] = {"count": need.count, "sides": need.sides, "label": need.label}
        return Response(body, status.HTTP_422_UNPROCESSABLE_ENTITY)
    if isinstance(refusal, Stale):
        body["version"] = refusal.version
    return Response(body, status.HTTP_409_CONFLICT)


def _nested(dotted: Mapping[str, str]) -> dict[str, Any]:
    errors: dict[str, Any] = {}
    for name, message in dotted.items():
        field, dot, key = name.partition(".")
        if dot:
            errors.setdefault(field, {})[key] = [message]
        else:
            errors[field] = [message]
    return errors


def _by_field(detail: Any) -> Any:
    """DRF files a complaint about one value of a plain list under its index. Here it is the list's."""
    if not isinstance(detail, dict):
        return detail
    if all(isinstance(key, int) and isinstance(messages, list) for key, messages in detail.items()):
        return [f"Value {index + 1}: {message}" for index, messages in detail.items() for message in messages]
    return {str(key): _by_field(each) for key, each in detail.items()}


def _sentences(errors: Any, path: tuple[str, ...] = ()) -> Iterator[str]:
    if isinstance(errors, dict):
        for key, each in errors.items():
            yield from _sentences(each, path if key == WHOLE_BODY else (*path, key))
    elif isinstance(errors, list):
        for each in errors:
            yield from _sentences(each, path)
    else:
        yield f"{'.'.join(path)}: {errors}" if path else str(errors)
