"""A page is drawn whole, or as just its content when htmx asks for it."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django_htmx.http import HttpResponseClientRedirect

from campaign.viewer import Viewer


def is_htmx(request: HttpRequest) -> bool:
    return request.headers.get("HX-Request") == "true"


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if is_htmx(request) else HttpResponseRedirect(url)


def page(
    request: HttpRequest, viewer: Viewer | None, template: str, context: Mapping[str, Any], status: int = 200
) -> HttpResponse:
    layout = "fragment.html" if is_htmx(request) else "campaign.html" if viewer else "base.html"
    response = render(request, template, {"viewer": viewer, "layout": layout, **context}, status=status)
    # The Back button must never bring up a fragment, or a sheet as it was.
    add_never_cache_headers(response)
    return response
