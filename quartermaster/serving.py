"""Runs the app under uvicorn."""

import socket

import uvicorn
from django.conf import settings
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.supervisors import Multiprocess

from campaign.live import switchboard


class Protocol(H11Protocol):
    """On Ctrl-C, uvicorn waits for every response to finish, and a live stream never would."""

    def shutdown(self) -> None:
        switchboard.ring_all(switchboard.Signal.HANG_UP)
        super().shutdown()


def run(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "quartermaster.asgi:application",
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
