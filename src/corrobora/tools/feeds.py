"""Read RSS and Atom feeds."""

import datetime as dt
import io
import re
from contextlib import aclosing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from corrobora.documents import Document
from corrobora.errors import InputError, ServiceError
from corrobora.settings.web import WebSettings
from corrobora.tools.readers import MAX_BYTES, read_bytes
from corrobora.tools.readers.raw import MEGABYTE, check_size, load, naming

FEED_SUFFIXES = frozenset([".rss", ".atom", ".xml", ".rdf"])
_MAX_FEED_BYTES = 20 * MEGABYTE
_ROOT = re.compile(rb"[^<]*+(?:<[?!][^>]*>[^<]*+)*+<(?:\w+:)?(?:rss|feed|RDF)[\s>]")
_COMMENT = re.compile(rb"<!--.*?-->", re.S)


@dataclass(frozen=True)
class Entry:
    id: str
    """The same at every reading of the feed."""
    name: str
    url: str | None
    """The feed's author chose it, so read it only through the guard against private addresses."""
    text: Document | None
    """What the feed itself says, often only a summary."""


def read_feed_file(path: Path) -> list[Entry]:
    with naming(path):
        return parse_feed(load(path, _MAX_FEED_BYTES))


def parse_feed(data: bytes, url: str = "", media_type: str = "") -> list[Entry]:
    """The entries, oldest first where the feed has the newest on top."""
    import feedparser

    check_size(len(data), _MAX_FEED_BYTES)
    if not _is_feed(data):
        raise InputError("not an RSS or Atom feed")
    # As a stream, because feedparser takes plain bytes for the name of a file to open.
    headers = {"content-location": url, "content-type": media_type or "application/xml"}
    feed = feedparser.parse(io.BytesIO(data), response_headers=headers)
    if not feed.entries and "SAX" in type(feed.get("bozo_exception")).__name__:
        raise InputError(f"the feed is damaged or cut off ({feed.bozo_exception.getMessage()})")
    return [entry for fields in reversed(feed.entries) if (entry := _entry(fields, url))]


async def fetch_feed_or_page(address: str, settings: WebSettings) -> list[Entry] | Document:
    """Read a URL that the user typed. The errors leave naming it to the caller."""
    from corrobora.tools.web.guard import host_and_port
    from corrobora.tools.web.http import Http
    from corrobora.tools.web.sites import Sites, web_address

    url = web_address(address)
    typed = host_and_port(url.raw_host.decode(), url.port or (443 if url.scheme == "https" else 80))
    async with aclosing(Http(settings, private_hosts=(*settings.private_hosts, typed))) as http:
        url, reply = await Sites(settings.pace).download(http, url, MAX_BYTES)
    if reply.status != 200 or reply.cut_off:
        raise ServiceError("it is too large" if reply.cut_off else f"the site gave {reply.status_line}")
    served, media_type = str(url.copy_with(userinfo=b"")), reply.headers.get("content-type", "")
    if _is_feed(reply.body):
        return parse_feed(reply.body, served, media_type)
    return read_bytes(reply.body, name="the page", media_type=media_type, url=served)


def _is_feed(data: bytes) -> bool:
    # Without the zeros, the markup of UTF-16 reads as ASCII.
    return bool(_ROOT.match(_COMMENT.sub(b"", data[:4096].replace(b"\0", b""))))


def _entry(fields: Any, base: str) -> Entry | None:
    url = None
    with suppress(ValueError):
        link = urljoin(base, fields["link"].strip()) if fields.get("link") else ""
        url = link if link.lower().startswith(("http://", "https://")) else None
    text = _text(fields, url)
    if not url and not text:
        return None
    name = url or fields.get("title") or "an entry without a title"
    return Entry(fields.get("id") or url or f"{name} {text and text.text}", name, url, text)


def _text(fields: Any, url: str | None) -> Document | None:
    parts = [*fields.get("content", ()), fields.get("summary_detail"), fields.get("title_detail")]
    if (part := next((part for part in parts if part and part["value"].strip()), None)) is None:
        return None
    body, media_type = part["value"], "text/markdown"
    if "html" in part["type"] and re.search("[<&]", body):
        body, media_type = f"<html><body><article>{body}</article></body></html>", "text/html"
    try:
        document = read_bytes(body.encode(), name="entry", media_type=f"{media_type}; charset=utf-8", url=url)
    except InputError:
        return None
    moment = dict(fields).get("published_parsed") or dict(fields).get("updated_parsed")
    date = dt.date(*moment[:3]) if moment and moment[0] >= dt.MINYEAR else None
    return document.model_copy(update={"title": fields.get("title"), "date": date})
