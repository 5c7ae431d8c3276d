"""Links that have to work on someone else's device."""

import os
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import validate_host

from campaign.network import EVERY_ADDRESS, urls_for_phones

LOOPBACK = [".localhost", "127.0.0.1", "::1"]
# Known only once the server has its port. The environment carries it to the worker processes.
LAN_URL = "QUARTERMASTER_LAN_URL"


def share_lan_url(url: str) -> None:
    """Where the server listens. 0.0.0.0 stands for whichever address the machine has when a link is made."""
    os.environ[LAN_URL] = url


def public_url(request: HttpRequest, path: str) -> str:
    """The full address of `path` for a phone at the table, even if the GM is browsing on 127.0.0.1."""
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    if is_local_only(request.build_absolute_uri("/")) and LAN_URL in os.environ:
        url = os.environ[LAN_URL]
        current = urls_for_phones(url) if urlsplit(url).hostname == EVERY_ADDRESS else [url]
        if current:
            return f"{current[0]}{path}"
    return request.build_absolute_uri(path)


def is_local_only(url: str) -> bool:
    """Whether it works only on the server itself, so that a page can suggest --lan."""
    return validate_host(urlsplit(url).hostname or "", LOOPBACK)
