"""arXiv, through its Atom API."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from corrobora.logic.references import Author, Reference, Work
from corrobora.settings.tools import ToolSettings
from corrobora.tools.catalogues.protocol import HITS
from corrobora.tools.web.failures import BusyError
from corrobora.tools.web.pacing import Rate
from corrobora.tools.web.services import Service, Services, require_answer

_ATOM = "{http://www.w3.org/2005/Atom}"
_ARXIV = "{http://arxiv.org/schemas/atom}"
_MAX_BYTES = 5_000_000
_ID = re.compile(r"/abs/(.+?)(?:v\d+)?$")


class _ArxivFeed(BaseModel):
    works: list[Work]


class Arxiv:
    label = "arXiv"

    def __init__(self, services: Services, settings: ToolSettings) -> None:
        self._url, self._http = settings.arxiv_url, services.http
        self._service = Service(services, Rate(1, 3.0))

    async def fetch(self, reference: Reference) -> list[Work]:
        return await self._ask({"id_list": reference.arxiv}) if reference.arxiv else []

    async def search(self, reference: Reference) -> list[Work]:
        words = " ".join(re.findall(r"\w+", (reference.title or "").lower()))
        return await self._ask({"search_query": f'ti:"{words}"', "max_results": HITS, "sortBy": "relevance"})

    async def _ask(self, params: Mapping[str, str | int]) -> list[Work]:
        async def request() -> _ArxivFeed:
            reply = await self._http.send("GET", self._url, max_bytes=_MAX_BYTES, params=params)
            # This is how it says that an id cannot exist.
            if reply.status == 400 and "id_list" in params and b"arxiv.org/api/errors" in reply.body:
                return _ArxivFeed(works=[])
            require_answer(reply)
            return _parse(reply.body)

        return (await self._service.ask([self._url, params], _ArxivFeed, request)).works


def _parse(body: bytes) -> _ArxivFeed:
    from defusedxml.ElementTree import ParseError, fromstring

    try:
        feed = fromstring(body)
    except (ParseError, ValueError):
        feed = None
    if feed is None or feed.tag != f"{_ATOM}feed":
        raise BusyError("the answer is not the Atom feed that this service should send")
    entries = [(entry, _ID.search(_text(entry, "id"))) for entry in feed.iter(f"{_ATOM}entry")]
    return _ArxivFeed(works=[_work(entry, name[1]) for entry, name in entries if name])


def _work(entry: Any, name: str) -> Work:
    printed = _text(entry, "journal_ref", _ARXIV)
    dates = f"{_text(entry, 'published')[:4]} {_text(entry, 'updated')[:4]} {printed}"
    return Work(
        catalogue=Arxiv.label,
        url=f"https://arxiv.org/abs/{name}",
        title=_text(entry, "title"),
        authors=[Author(name=who) for one in entry.iter(f"{_ATOM}author") if (who := _text(one, "name"))],
        years=map(int, re.findall(r"\b(?:19|20)\d\d\b", dates)),
        kind="preprint",
        arxiv=name.lower(),
        abstract=_text(entry, "summary"),
    )


def _text(element: Any, tag: str, namespace: str = _ATOM) -> str:
    return " ".join((element.findtext(f"{namespace}{tag}") or "").split())
