"""OpenAlex, which has more kinds of works and more abstracts, but a daily budget."""

import re
from typing import Any
from urllib.parse import quote

from pydantic import BaseModel

from corrobora.errors import ServiceError
from corrobora.logic.references import Author, Reference, Work
from corrobora.settings.tools import ToolSettings
from corrobora.tools.catalogues.crossref import without_tags
from corrobora.tools.catalogues.protocol import HITS
from corrobora.tools.web.failures import BusyError, LockedOutError, MissingError
from corrobora.tools.web.http import Reply
from corrobora.tools.web.pacing import Rate
from corrobora.tools.web.query import plain_words
from corrobora.tools.web.services import JsonClient, Services

_ARXIV_DOI = "10.48550/arxiv."
_KINDS = {"article": "article", "review": "article", "letter": "article", "preprint": "preprint"}


class _Named(BaseModel):
    display_name: str | None = None


class _Authorship(BaseModel):
    author: _Named = _Named()


class _Location(BaseModel):
    source: _Named | None = None


class _OpenAlexWork(BaseModel):
    id: str
    doi: str | None = None
    type: str | None = None
    display_name: str | None = None
    publication_year: int | None = None
    authorships: list[_Authorship] = []
    primary_location: _Location | None = None
    cited_by_count: int | None = None
    is_retracted: bool | None = None
    abstract_inverted_index: dict[str, list[int]] | None = None

    def work(self) -> Work:
        doi = (self.doi or "").lower().removeprefix("https://doi.org/")
        arxiv = doi.removeprefix(_ARXIV_DOI) if doi.startswith(_ARXIV_DOI) else None
        words = {at: word for word, places in (self.abstract_inverted_index or {}).items() for at in places}
        source = self.primary_location and self.primary_location.source
        return Work(
            catalogue=OpenAlex.label,
            url=self.doi or self.id,
            title=without_tags(self.display_name or ""),
            authors=[Author(name=name) for one in self.authorships if (name := one.author.display_name)],
            years=filter(None, [self.publication_year]),
            kind="preprint" if arxiv else _KINDS.get(self.type or "article", "other"),
            venue=(source and source.display_name) or "",
            doi=doi or None,
            arxiv=arxiv,
            abstract=" ".join(words[at] for at in sorted(words)),
            times_cited=self.cited_by_count or 0,
            retraction="OpenAlex marks it as retracted" if self.is_retracted else None,
        )


class _OpenAlexWorks(BaseModel):
    results: list[_OpenAlexWork]


class _MergedError(ServiceError):
    def __init__(self, into: str) -> None:
        super().__init__("the record has moved")
        self.into = into


class OpenAlex:
    label = "OpenAlex"

    def __init__(self, services: Services, settings: ToolSettings) -> None:
        self._url = settings.openalex_url.rstrip("/")
        self._params: dict[str, str | int] = {"select": ",".join(_OpenAlexWork.model_fields)}
        if settings.openalex_key:
            self._params["api_key"] = settings.openalex_key.get_secret_value()
        self._client = JsonClient(services, Rate(5, 1.0), _diagnose)

    async def fetch(self, reference: Reference) -> list[Work]:
        doi = reference.doi or f"{_ARXIV_DOI}{reference.arxiv}"
        try:
            try:
                record = await self._one(f"doi:{quote(doi)}")
            except _MergedError as merged:
                record = await self._one(merged.into)
        except MissingError:
            return []
        named = {"doi": reference.doi} if reference.doi else {"arxiv": reference.arxiv}
        return [record.work().model_copy(update=named)]

    async def search(self, reference: Reference) -> list[Work]:
        # A plain search would favour much-cited works that merely use the title's words.
        words = plain_words((reference.title or "").replace(",", " "))
        params: dict[str, str | int] = {**self._params, "filter": f"title.search:{words}", "per_page": HITS}
        return [
            record.work() for record in (await self._client.get(self._url, _OpenAlexWorks, params)).results
        ]

    async def _one(self, name: str) -> _OpenAlexWork:
        return await self._client.get(f"{self._url}/{name}", _OpenAlexWork, self._params)


def _diagnose(reply: Reply, data: dict[str, Any]) -> None:
    if reply.status == 301 and (moved := re.search(r"/(W\d+)\b", reply.headers.get("location", ""))):
        raise _MergedError(moved[1])
    if reply.status == 401:
        raise LockedOutError("it refused the key in tools.openalex_key")
    if reply.status == 429 and re.fullmatch(
        r"0(\.000\d*|\.0*)?", reply.headers.get("x-ratelimit-remaining-usd", "")
    ):
        raise LockedOutError(
            "today's budget is spent (a free key in tools.openalex_key gives ten times more)"
        )
    if reply.status == 403:
        raise BusyError(reply.status_line, reply.retry_after)
