"""Turns addresses into documents."""

import asyncio
from contextlib import aclosing

from httpx2 import URL

from corrobora.documents import Document
from corrobora.errors import InputError, ServiceError
from corrobora.settings.web import WebSettings
from corrobora.tools.readers import MAX_BYTES, is_own_report, read_bytes
from corrobora.tools.readers.pictures import MAX_PICTURE_BYTES
from corrobora.tools.readers.raw import MEGABYTE
from corrobora.tools.web.failures import MissingError, NotEvidenceError, one_line
from corrobora.tools.web.guard import host_and_port, port_of
from corrobora.tools.web.http import MEDIA_TYPES, Http, Reply
from corrobora.tools.web.memo import Memo
from corrobora.tools.web.sites import Sites, web_address

_NAME = "the page"
# Many sources are in memory at once, and nobody chose them.
_MAX_SOURCE_BYTES = MAX_BYTES // 4


class Pages:
    """Every failure is a ServiceError that gives the cause and leaves naming the page to the caller."""

    def __init__(self, settings: WebSettings, memo: Memo) -> None:
        self._settings = settings
        self._memo = memo
        self._http = Http(settings, private_hosts=settings.private_hosts)
        self._picture_http = Http(settings, private_hosts=settings.private_hosts, for_pictures=True)
        self._sites = Sites(settings.pace)
        # Parsing holds the interpreter anyway, and one page at a time bounds its memory.
        self._parsing = asyncio.Lock()

    async def read_typed(self, address: str) -> Document:
        """Read afresh what the user asked for, which may itself be private."""
        url = web_address(address)
        typed = host_and_port(url.raw_host.decode(), port_of(url))
        # Its own connections, or a later link could reuse one that the guard would have refused.
        http = Http(self._settings, private_hosts=(*self._settings.private_hosts, typed))
        async with aclosing(http):
            return await self._read(http, url, MAX_BYTES)

    async def read_source(self, address: str) -> Document:
        url = web_address(address)
        _refuse_machine_written(url)
        key = [str(url), self._settings.private_hosts]
        document = await self._memo.get(key, Document, lambda: self._read(self._http, url, _MAX_SOURCE_BYTES))
        _refuse_machine_written(URL(document.url or url))
        if is_own_report(document):
            raise NotEvidenceError("it is a Corrobora report, which is never evidence")
        return document

    async def read_picture(self, address: str) -> bytes:
        _, reply = await self._sites.download(self._picture_http, web_address(address), MAX_PICTURE_BYTES)
        _require_whole(reply)
        return reply.body

    async def aclose(self) -> None:
        await self._http.aclose()
        await self._picture_http.aclose()

    async def _read(self, http: Http, url: URL, max_bytes: int) -> Document:
        url, reply = await self._sites.download(http, url, max_bytes)
        _require_whole(reply)
        if reply.headers.get("content-type", "").lower().startswith(MEDIA_TYPES):
            raise ServiceError("it is a picture, sound or video, not text")
        fetched = str(url.copy_with(userinfo=b""))
        try:
            async with self._parsing:
                document = await asyncio.to_thread(
                    read_bytes,
                    reply.body,
                    name=_NAME,
                    media_type=reply.headers.get("content-type"),
                    url=fetched,
                )
        except InputError as error:
            raise ServiceError(one_line(str(error).removeprefix(f"{_NAME}: "))) from error
        except Exception as error:
            # Parsers fail on strangers' bytes in ways of their own, and one page must not end a check.
            raise ServiceError(f"it could not be parsed ({type(error).__name__})") from error
        # Whatever address a page claims for itself, it is cited by the one that served it.
        return document.model_copy(update={"url": fetched, "path": None})


def _require_whole(reply: Reply) -> None:
    if reply.status in (404, 410):
        raise MissingError(f"the link is dead ({reply.status_line})")
    if reply.status in (401, 402, 403, 451):
        raise ServiceError(f"the site refuses it: a login, paywall or bot check ({reply.status_line})")
    if reply.status not in (200, 203):
        raise ServiceError(f"the site gave {reply.status_line}", retryable=reply.status >= 500)
    if reply.cut_off:
        raise ServiceError(f"it is larger than the limit of {len(reply.body) // MEGABYTE} MB")


def _refuse_machine_written(url: URL) -> None:
    if f".{url.host.rstrip('.')}".endswith(".grokipedia.com"):
        raise NotEvidenceError("Grokipedia is written by a language model, which is never evidence")
