"""Where a phone could find the daemon."""

import ipaddress
import socket
from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import urlsplit

from ..home_network import own_addresses
from ..settings import Settings


def addresses(dialled: str, settings: Settings, let_in: Sequence[str] = ()) -> list[str]:
    """The likeliest first. The GM's own way to the daemon leads through any proxy, and under its path."""
    hosts = [*_hosts(settings.host), *let_in]
    # Where the home network knows this name, it outlasts a change of address.
    hosts += [f"{socket.gethostname().partition('.')[0].lower()}.local"] if let_in else []
    found = [as_dialled(dialled), *(f"http://{host}:{settings.port}" for host in hosts)]
    return [one for one in dict.fromkeys(found) if not is_this_computer(one)] or [as_dialled(dialled)]


def as_dialled(dialled: str) -> str:
    parts = urlsplit(dialled)
    return f"{'https' if parts.scheme == 'wss' else 'http'}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"


def is_this_computer(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost" or host.endswith(".localhost")


def _hosts(listening: str) -> list[str]:
    is_any = listening in ("0.0.0.0", "::")
    hosts = map(str, own_addresses(ipaddress.ip_address(listening).version)) if is_any else [listening]
    return [f"[{host}]" if ":" in host else host for host in hosts]
