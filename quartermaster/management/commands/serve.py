import os
import signal
import socket
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.urls import reverse

from campaign.addresses import share_lan_url
from campaign.models import Campaign, User
from campaign.services.accounts import needs_setup, setup_code
from quartermaster import host, housekeeping, installation, serving
from quartermaster.demo import load_demo

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"


class Command(BaseCommand):
    help = "Creates or migrates the database, and serves the app."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", help=f"The address to listen on (default: {LOOPBACK}).")
        parser.add_argument("--port", type=int, default=8000, help="Default: 8000. 0 picks a free one.")
        parser.add_argument("--lan", action="store_true", help="Open it to the phones at the table.")
        parser.add_argument("--demo", action="store_true", help="Load a demo campaign for each game.")
        parser.add_argument("--workers", type=int, default=1, help="Processes. Several need PostgreSQL.")

    def handle(self, *, port: int, lan: bool, demo: bool, workers: int, **options: Any) -> None:
        check_workers(workers)
        # Docker and systemd stop it with SIGTERM, which a container's first process would otherwise ignore.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        address = options["host"] or (EVERY_ADDRESS if lan else LOOPBACK)
        with suppress(KeyboardInterrupt), listen(address, port) as listener, installation.as_a_server():
            prepare(demo=demo)
            with housekeeping.tidying():
                self.announce(*listener.getsockname()[:2], lan=lan)
                connection.close()
                serving.run(listener, workers)

    def announce(self, address: str, port: int, *, lan: bool) -> None:
        url = url_of({EVERY_ADDRESS: LOOPBACK, "::": "::1"}.get(address, address), port)
        lines = [f"Quartermaster is running at {url}/"]
        if lan:
            lines.append(open_to_phones(address, port))
        if needs_setup():
            link = f"{settings.PUBLIC_URL or url}{reverse('setup', query={'code': setup_code()})}"
            lines.append(f"Make the first account at {link}")
        lines.append(f"The data folder is {settings.HOME}. Press Ctrl-C to stop.")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def check_workers(workers: int) -> None:
    if workers < 1:
        raise CommandError("--workers must be at least 1.")
    if workers > 1 and connection.vendor == "sqlite":
        raise CommandError("Several workers need PostgreSQL. Set DATABASE_URL, or leave out --workers.")


def listen(address: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError("--port must be from 0 to 65535.")
    try:
        family, *_, endpoint = socket.getaddrinfo(address, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(endpoint, family=family)
    except OSError as error:
        reason = error.strerror if isinstance(error, socket.gaierror) else os.strerror(error.errno or 0)
        raise CommandError(
            f"Cannot listen on {address}:{port} ({reason}). Try another --port or --host."
        ) from None
    # asyncio sets this only on sockets that it made. Without it, each reply waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def prepare(*, demo: bool) -> None:
    with installation.exclusively():
        installation.migrate()
        installation.collect_static()
        if demo and not Campaign.objects.filter(is_demo=True, deleted_at=None).exists():
            load_demo(User.objects.filter(is_admin=True).order_by("created_at").first())


def open_to_phones(address: str, port: int) -> str:
    """Tells the pages where phones can reach the server, and says so for the terminal."""
    listening = [each for each in host.addresses() if address in {each, EVERY_ADDRESS}]
    urls = [url_of(each, port) for each in host.for_phones(listening)]
    if not urls:
        return "Phones cannot reach it: it is not listening on any network."
    share_lan_url(urls[0])
    return f"Phones on this network can open {'/ or '.join(urls)}/"


def url_of(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
