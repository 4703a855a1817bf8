"""Every request goes through the proxy that the system names for it, or fails."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from ipaddress import ip_address
from urllib.request import getproxies, proxy_bypass

import httpx2

from corrobora.errors import ServiceError


def proxy_for(url: httpx2.URL) -> str | None:
    proxies = getproxies()
    kind = url.scheme if url.scheme in proxies else "all"
    if kind not in proxies or _is_exempt(url, proxies.get("no", "")):
        return None
    scheme, _, place = proxies[kind].rpartition("://")
    # GNOME writes socks://.
    address = f"{ {'': 'http', 'socks': 'socks5'}.get(scheme, scheme) }://{place}"
    with suppress(ValueError, httpx2.InvalidURL):
        if httpx2.Proxy(address).url.host:
            return address
    # Its value may hold a password.
    raise ServiceError(f"the proxy in {kind.upper()}_PROXY is no http, https or socks5 address")


def _is_exempt(url: httpx2.URL, no_proxy: str) -> bool:
    """Also by the spellings of NO_PROXY that httpx takes and urllib does not."""
    place = url.netloc.decode()
    spellings = {"*", url.host, f"{url.scheme}://{url.host}", f"{url.scheme}://{place}"}
    return not spellings.isdisjoint(map(str.strip, no_proxy.lower().split(","))) or bool(proxy_bypass(place))


def is_this_machine(host: str) -> bool:
    with suppress(ValueError):
        address = ip_address(host)
        return address.is_loopback or address.is_unspecified
    return f".{host.rstrip('.')}".endswith(".localhost")


class Routes(httpx2.AsyncBaseTransport):
    def __init__(
        self,
        direct: httpx2.AsyncHTTPTransport,
        is_local: Callable[[httpx2.URL], Awaitable[bool]] | None = None,
    ) -> None:
        """`is_local` is asked before a proxy is used. It may refuse the address, or keep it direct."""
        self._transports: dict[str | None, httpx2.AsyncHTTPTransport] = {None: direct}
        self._is_local = is_local

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        proxy = proxy_for(request.url)
        if proxy and self._is_local and await self._is_local(request.url):
            proxy = None
        if proxy not in self._transports:
            self._transports[proxy] = httpx2.AsyncHTTPTransport(proxy=proxy)
        return await self._transports[proxy].handle_async_request(request)

    async def aclose(self) -> None:
        for transport in self._transports.values():
            await transport.aclose()
