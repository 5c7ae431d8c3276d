"""Runs the app under uvicorn."""

import gc
import socket
import sys
from importlib import import_module

import uvicorn
from django.conf import settings
from django.utils.module_loading import import_string
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.supervisors import Multiprocess

from campaign.live import switchboard


class Protocol(H11Protocol):
    """On Ctrl-C, uvicorn waits for every response to finish, and a live stream never would."""

    def shutdown(self) -> None:
        switchboard.ring_all(switchboard.Signal.HANG_UP)
        super().shutdown()


def tuned_application() -> object:
    """Each worker calls this once."""
    application = import_string("quartermaster.asgi.application")
    import_module(settings.ROOT_URLCONF)
    # The collector would otherwise go through all the code that has been loaded, in the middle of requests.
    gc.freeze()
    # At the default of 700, it would take a sixth of a long import.
    gc.set_threshold(20_000)
    # After each query, a tap waits this long for a refresh to let go of the interpreter. The default is 5 ms.
    sys.setswitchinterval(0.001)
    return application


def run(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "quartermaster.serving:tuned_application",
        factory=True,
        workers=workers,
        http=Protocol,
        # psycopg cannot listen on the loop that Windows would otherwise get.
        loop="asyncio:SelectorEventLoop",
        lifespan="off",
        ws="none",
        log_config=None,
        server_header=False,
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        timeout_graceful_shutdown=1,
    )
    if workers > 1:
        Multiprocess(config, [listener]).run()
    else:
        uvicorn.Server(config).run([listener])
