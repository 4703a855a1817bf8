"""One HTTP exchange, limited in time and size."""

import asyncio
import datetime as dt
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import TYPE_CHECKING, Any

from corrobora.errors import ServiceError
from corrobora.settings.web import WebSettings
from corrobora.tools.web.failures import BusyError, one_line

if TYPE_CHECKING:
    import httpx2

PRODUCT = "Corrobora"
_REQUESTS_AT_ONCE = 12
MEDIA_TYPES = ("image/", "audio/", "video/")
"""Bodies of these types hold no text, and are not downloaded."""


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    """Looked up by lower-case name."""
    body: bytes
    cut_off: bool = False
    """Whether the body went past the size limit."""

    @property
    def status_line(self) -> str:
        with suppress(ValueError):
            return f"HTTP {self.status} {HTTPStatus(self.status).phrase}"
        return f"HTTP {self.status}"

    @property
    def retry_after(self) -> float:
        """The pause that the server asks for, in seconds."""
        value = self.headers.get("retry-after", "").strip()
        if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value):
            return float(value)
        with suppress(ValueError, OverflowError):
            moment = parsedate_to_datetime(value)
            moment = moment.replace(tzinfo=moment.tzinfo or dt.UTC)
            return max(0.0, (moment - dt.datetime.now(dt.UTC)).total_seconds())
        return 0.0


class Http:
    """Follows no redirect and keeps no cookie.

    With `private_hosts` it reaches public addresses and those hosts only. None lifts the guard,
    for endpoints that the user configured.
    """

    def __init__(
        self, settings: WebSettings, *, private_hosts: Collection[str] | None, for_pictures: bool = False
    ) -> None:
        self._unread = MEDIA_TYPES[1:] if for_pictures else MEDIA_TYPES
        self._settings = settings
        self._private_hosts = private_hosts
        self._slots = asyncio.Semaphore(_REQUESTS_AT_ONCE)
        self._client: httpx2.AsyncClient | None = None

    async def send(self, method: str, url: str, *, max_bytes: int, **request: Any) -> Reply:
        import httpx2

        client = self._client = self._client or self._open()
        seconds = self._settings.timeout_seconds
        try:
            async with self._slots, asyncio.timeout(seconds), client.stream(method, url, **request) as reply:
                return await _read(reply, max_bytes, self._unread)
        except TimeoutError as error:
            raise BusyError(f"no complete answer within {seconds:g} seconds") from error
        except (httpx2.TransportError, OSError) as error:
            cause = one_line(str(error)) or "it was closed"
            raise BusyError(f"the connection failed: {cause}") from error
        except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError) as error:
            raise ServiceError(f"the answer is malformed: {one_line(str(error))}") from error

    async def aclose(self) -> None:
        client, self._client = self._client, None
        if client:
            await client.aclose()

    def _open(self) -> "httpx2.AsyncClient":
        from http.cookiejar import CookieJar, DefaultCookiePolicy
        from importlib.metadata import version

        import httpx2

        from corrobora.proxy import Routes
        from corrobora.tools.web.guard import guarded_transport

        about = "; ".join(filter(None, ["fact-checker", self._settings.contact]))
        hosts = self._private_hosts
        return httpx2.AsyncClient(
            transport=Routes(httpx2.AsyncHTTPTransport()) if hosts is None else guarded_transport(hosts),
            headers={"User-Agent": f"{PRODUCT}/{version('corrobora')} ({about})"},
            cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
            timeout=None,
        )


async def _read(reply: "httpx2.Response", max_bytes: int, unread: tuple[str, ...]) -> Reply:
    body = bytearray()
    if not reply.headers.get("content-type", "").lower().startswith(unread):
        async for chunk in reply.aiter_bytes():
            body += chunk
            if len(body) > max_bytes:
                break
    return Reply(reply.status_code, reply.headers, bytes(body[:max_bytes]), cut_off=len(body) > max_bytes)
