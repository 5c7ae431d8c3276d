"""The ASGI application: static files straight from the data folder, and everything else through Django."""

import os

import django
from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase
from servestatic import ServeStaticASGI


class OneHopHandler(ASGIHandler):
    """Runs a request's middleware and view in one visit to a thread, where Django would make about twenty.

    Async views and streams still run on the event loop.
    """

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quartermaster.settings")
django.setup(set_prefix=False)

application = (
    ASGIStaticFilesHandler(OneHopHandler())
    if settings.DEBUG
    else ServeStaticASGI(OneHopHandler(), root=settings.STATIC_ROOT, prefix=settings.STATIC_URL)
)
