"""A second way in, for phones alone. It is open while a world lets them in, and follows the computer's addresses."""

import asyncio
import ipaddress
from collections.abc import Awaitable, Callable

from websockets.asyncio.server import Server

from .logs import log


def own_addresses(version: int) -> list[ipaddress.IPv4Address | ipaddress.IPv6Address]:
    """Those at which another computer might reach this one, the likeliest first."""
    import ifaddr  # here, so that a table with no phones does not pay for it

    try:
        listed = [one.ip for adapter in ifaddr.get_adapters() for one in adapter.ips]
    except OSError:  # a sandbox may forbid this
        return []
    found = [ipaddress.ip_address(ip if isinstance(ip, str) else ip[0]) for ip in listed]
    usable = [ip for ip in found if ip.version == version and not (ip.is_link_local or ip.is_loopback)]
    # Home routers hand out 192.168 or 10. The other private range is mostly that of virtual machines.
    return sorted(usable, key=lambda ip: (not str(ip).startswith("192.168."), not str(ip).startswith("10.")))


def home_addresses() -> list[str]:
    """One that the whole internet can reach is never among them."""
    return [str(ip) for ip in own_addresses(4) if not ip.is_global]


class HomeNetwork:
    def __init__(self) -> None:
        self.listen: Callable[[str], Awaitable[Server]] | None = None
        """None where the daemon listens on the network anyway."""
        self.worlds: set[str] = set()
        """Those that let phones in."""
        self.fault = ""
        """Why an address could not be listened on."""
        self._servers: dict[str, Server] = {}
        self._one_at_a_time = asyncio.Lock()

    @property
    def hosts(self) -> list[str]:
        return [*self._servers]

    async def follow(self, worlds: set[str]) -> None:
        """Closing an address hangs up on its phones."""
        async with self._one_at_a_time:
            self.worlds, fault = worlds, ""
            wanted = await asyncio.to_thread(home_addresses) if worlds and self.listen else []
            for host in self._servers.keys() - wanted:
                self._servers.pop(host).close()
                log.info("closed to phones", host=host)
            for host in (one for one in wanted if one not in self._servers):
                try:
                    assert self.listen, "or nothing would be wanted"
                    self._servers[host] = await self.listen(host)
                    log.info("open to phones", host=host)
                except OSError as error:
                    fault = f"{host}: {error.strerror or error}"
            if fault not in ("", self.fault):
                log.error("phones cannot be let in", error=fault)
            self.fault = fault
