"""Keeps links, redirects and search results away from private addresses."""

import asyncio
import socket
from collections.abc import Collection
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

import httpcore2
import httpx2

from corrobora.errors import ServiceError
from corrobora.proxy import Routes

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Older Pythons call most of this reserved block global.
_PROTOCOL_ASSIGNMENTS = ip_network("192.0.0.0/24")
_SECONDS_PER_ADDRESS = 5.0


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        translated = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        if embedded := address.ipv4_mapped or address.sixtofour or translated:
            return is_public(embedded)
        if address not in _GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast and address not in _PROTOCOL_ASSIGNMENTS


def port_of(url: httpx2.URL) -> int:
    return url.port or (443 if url.scheme == "https" else 80)


def host_and_port(host: str, port: int) -> str:
    """A host as the `private_hosts` setting spells it."""
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


class _GuardedBackend(httpcore2.AnyIOBackend):
    """Connects to the very address that it checked, so a name cannot change its meaning in between."""

    def __init__(self, private_hosts: Collection[str]) -> None:
        self._allowed = {host.lower() for host in private_hosts}

    async def allowed_addresses(self, host: str, port: int) -> list[IPv4Address | IPv6Address]:
        name = host_and_port(host.lower(), port)
        addresses = await _resolve(host, port)
        if self._allowed.isdisjoint((name, name.rpartition(":")[0])) and not all(map(is_public, addresses)):
            raise ServiceError(f"{name} is a private address (search.private_hosts can allow it)")
        return addresses

    async def connect_tcp(self, host: str, port: int, *_: Any, **__: Any) -> httpcore2.AsyncNetworkStream:
        addresses = await self.allowed_addresses(host, port)
        for address in addresses[:-1]:
            with suppress(httpcore2.ConnectError, httpcore2.ConnectTimeout):
                return await super().connect_tcp(str(address), port, _SECONDS_PER_ADDRESS)
        return await super().connect_tcp(str(addresses[-1]), port)


async def _resolve(host: str, port: int) -> list[IPv4Address | IPv6Address]:
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise httpcore2.ConnectError(f"the name {host} was not found") from error
    addresses = dict.fromkeys(ip_address(entry[4][0]) for entry in found)
    return sorted(addresses, key=lambda address: address.version)


def guarded_transport(private_hosts: Collection[str]) -> Routes:
    backend, direct = _GuardedBackend(private_hosts), httpx2.AsyncHTTPTransport()
    # httpx2 has no public way to choose the backend. Should the attribute go, fail rather than go unguarded.
    if not hasattr(direct._pool, "_network_backend"):
        raise ServiceError("this version of httpx2 cannot be kept away from private addresses")
    direct._pool._network_backend = backend

    async def is_local(url: httpx2.URL) -> bool:
        """A proxy connects out of the backend's sight, and should not hear of the user's own hosts."""
        try:
            addresses = await backend.allowed_addresses(url.raw_host.decode(), port_of(url))
        except httpcore2.ConnectError as error:
            raise ServiceError(f"{error} on this machine, which checks each name for the proxy") from error
        return not all(map(is_public, addresses))

    return Routes(direct, is_local)
