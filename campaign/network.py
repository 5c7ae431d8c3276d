"""This machine's addresses. They are looked up afresh each time, because a laptop changes network."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network
from urllib.parse import urlsplit

import ifaddr

EVERY_ADDRESS = "0.0.0.0"
HOME_NETWORKS = IPv4Network("192.168.0.0/16")


def addresses() -> list[str]:
    """The IPv4 address of each network adapter."""
    return [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]


def for_phones(candidates: Iterable[str]) -> list[str]:
    """The addresses that another device could reach, with the likeliest to be the Wi-Fi first."""
    usable = [ip for ip in map(IPv4Address, candidates) if not (ip.is_loopback or ip.is_link_local)]
    # A machine is usually host 1 only on a bridge of its own, made for containers or virtual machines.
    usable.sort(key=lambda ip: (ip.packed[-1] == 1, ip not in HOME_NETWORKS, not ip.is_private))
    return [str(ip) for ip in usable]


def urls_for_phones(listening_at: str) -> list[str]:
    """Where they can now reach a server that listens at, say, http://0.0.0.0:8000."""
    url = urlsplit(listening_at)
    heard = (each for each in addresses() if url.hostname in (each, EVERY_ADDRESS))
    return [f"http://{each}:{url.port}" for each in for_phones(heard)]
