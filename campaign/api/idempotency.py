"""The `Idempotency-Key` header: a repeat gets the first status and body, and changes nothing."""

import json
from collections.abc import Callable, Collection
from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response

from campaign.models import User
from campaign.retries import once

HEADER = "Idempotency-Key"


def idempotent(handler: Callable[..., Response], shown_once: Collection[str]) -> Callable[..., Response]:
    """Fields that are `shown_once` are never stored, so a repeat gets null for them."""

    def handle(request: Request, **route: str) -> Response:
        first: Response | None = None

        def run() -> dict[str, Any]:
            nonlocal first
            first = handler(request, **route)
            body = first.data and first.data | dict.fromkeys(shown_once)
            return {"status": first.status_code, "body": body}

        assert isinstance(request.user, User)
        asked = json.dumps([request.method, request.path, request.data], sort_keys=True)
        answer = once(request.user, request.headers[HEADER], asked, run)
        return first or Response(answer["body"], answer["status"])

    return handle
