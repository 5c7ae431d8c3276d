"""The ASGI application: static files straight from the data folder, and everything else through Django."""

import asyncio
import gc
import os
import sys
from contextlib import nullcontext
from importlib import import_module
from wsgiref.headers import Headers

import django
from asgiref.sync import sync_to_async
from asgiref.typing import ASGIReceiveCallable, ASGIReceiveEvent, ASGISendCallable, Scope
from csp.constants import HEADER as POLICY
from csp.utils import build_policy
from django.conf import settings
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from servestatic import ServeStaticASGI

from quartermaster.archive import MAX_BYTES, MAX_MEGABYTES

# An archive is the largest thing that anyone sends. The rest is for the form around it.
MAX_REQUEST_BYTES = MAX_BYTES + 10_000


class OneHopHandler(ASGIHandler):
    """Runs a request's middleware and view in one visit to a thread, where Django would make about twenty.

    Async views and streams still run on the event loop.
    """

    def __init__(self) -> None:
        super().__init__()
        self._refreshing = asyncio.Lock()

    async def handle(self, scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        """Django would copy a body of any size to disk before a view could refuse it."""
        assert scope["type"] == "http"
        announced, received = int(dict(scope["headers"]).get(b"content-length", b"0")), 0

        async def receive_within_limit() -> ASGIReceiveEvent:
            """A chunked body announces no length."""
            nonlocal received
            event = await receive()
            received += len(event["body"]) if event["type"] == "http.request" and "body" in event else 0
            return event if received <= MAX_REQUEST_BYTES else {"type": "http.disconnect"}

        if announced <= MAX_REQUEST_BYTES:
            await super().handle(scope, receive_within_limit, send)
        if max(announced, received) > MAX_REQUEST_BYTES:
            refusal = {"code": "too_large", "detail": f"An upload can be at most {MAX_MEGABYTES} MB."}
            headers = {"Connection": "close", POLICY: build_policy()}
            await self.send_response(JsonResponse(refusal, status=413, headers=headers), send)

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        """Live screens refresh in bursts, and take turns. A thread each would starve whoever holds a lock."""
        is_refresh = request.headers.get("HX-Trigger") == "live"
        async with self._refreshing if is_refresh else nullcontext():
            return await sync_to_async(self.get_response)(request)


def add_policy(headers: Headers, path: str, url: str) -> None:
    """Static files pass no middleware, and a worker obeys the policy that came with its own script."""
    headers[POLICY] = build_policy()


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quartermaster.settings")
django.setup(set_prefix=False)

application = (
    ASGIStaticFilesHandler(OneHopHandler())
    if settings.DEBUG
    else ServeStaticASGI(
        OneHopHandler(),
        root=settings.STATIC_ROOT,
        prefix=settings.STATIC_URL,
        add_headers_function=add_policy,
    )
)

# The collector would otherwise go through all of the code that has been loaded, in the middle of requests.
import_module(settings.ROOT_URLCONF)
gc.freeze()
# After each query, a tap waits this long for a refresh to let go of the interpreter. The default is 5 ms.
sys.setswitchinterval(0.001)
