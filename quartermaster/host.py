"""What the settings need to know about the machine: its secret key, its addresses and its time zone."""

import os
import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import platformdirs
import tzlocal
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks

from campaign.network import HOME_NETWORKS as HOME_NETWORKS
from campaign.network import addresses as addresses
from campaign.network import for_phones as for_phones


def usual_data_folder() -> str:
    """Empty for a user with no home, such as one that a container is given by number."""
    try:
        return platformdirs.user_data_dir("quartermaster", appauthor=False)
    except RuntimeError:
        return ""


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
    """Locks settle a race between first starts. A hard link would too, but exFAT has none."""
    path = home / "secret-key"
    with writing_to(home):
        # It may have been put there read-only.
        with suppress(FileNotFoundError), path.open() as file:
            locks.lock(file, locks.LOCK_SH)
            if key := file.read().strip():
                return key
        with open(path, "a+", opener=partial(os.open, mode=0o600)) as file:
            locks.lock(file, locks.LOCK_EX)
            file.seek(0)
            if not (key := file.read().strip()):
                file.write(key := secrets.token_urlsafe(50))
                file.flush()
                os.fsync(file.fileno())
            return key


def names() -> list[str]:
    """Whatever a browser on this machine or its network may call it."""
    name = socket.gethostname()
    return [".localhost", "[::1]", name, f"{name.partition('.')[0]}.local", *addresses()]


class AllowedHosts(list[str]):
    """Takes in the machine's new names when it joins another network.

    Django stops at the first match, so they are looked up only for a host that is not yet known.
    """

    def __iter__(self) -> Iterator[str]:
        yield from super().__iter__()
        current = names()
        self.extend([name for name in current if name not in self])
        yield from current


def time_zone() -> str:
    try:
        return tzlocal.get_localzone_name() or "UTC"
    except (LookupError, ValueError):
        return "UTC"
