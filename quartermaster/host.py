"""What the settings need to know about the machine: its secret key, its addresses and its time zone."""

import os
import secrets
import socket
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path

import ifaddr
import tzlocal
from django.core.exceptions import ImproperlyConfigured

HOME_NETWORKS = IPv4Network("192.168.0.0/16")


@contextmanager
def writing_to(home: Path) -> Iterator[None]:
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {home} ({error.strerror}). Set QUARTERMASTER_HOME to another."
        ) from error


def secret_key(home: Path) -> str:
    path = home / "secret-key"
    with writing_to(home):
        if not path.exists():
            _write_once(path, secrets.token_urlsafe(50))
        return path.read_text().strip()


def _write_once(path: Path, text: str) -> None:
    """Only the owner can read the file. Of two racing writers one wins, and nobody sees half of it."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(text)
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            path.hardlink_to(draft.name)


def names() -> list[str]:
    """Whatever a browser on this machine or its network may call it."""
    name = socket.gethostname()
    return [".localhost", "[::1]", name, f"{name.partition('.')[0]}.local", *addresses()]


def addresses() -> list[str]:
    """The IPv4 address of each network adapter."""
    return [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]


def for_phones(candidates: Iterable[str]) -> list[str]:
    """The addresses that another device could reach, with the likeliest to be the Wi-Fi first."""
    usable = [ip for ip in map(IPv4Address, candidates) if not (ip.is_loopback or ip.is_link_local)]
    # A machine is usually host 1 only on a bridge of its own, made for containers or virtual machines.
    usable.sort(key=lambda ip: (ip.packed[-1] == 1, ip not in HOME_NETWORKS, not ip.is_private))
    return [str(ip) for ip in usable]


def time_zone() -> str:
    try:
        return tzlocal.get_localzone_name() or "UTC"
    except (LookupError, ValueError):
        return "UTC"
