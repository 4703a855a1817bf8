"""Crossref, which registers most DOIs of journals and conferences."""

import html
import re
from typing import Annotated
from urllib.parse import quote

from pydantic import BaseModel, Field

from corrobora.logic.references import Author, Reference, Work
from corrobora.settings.tools import ToolSettings
from corrobora.tools.catalogues.protocol import HITS
from corrobora.tools.web.failures import MissingError
from corrobora.tools.web.pacing import Rate
from corrobora.tools.web.services import JsonClient, Services

_RETRACTIONS = ("retraction", "withdrawal", "removal")
_KINDS = {"journal-article": "article", "proceedings-article": "article", "posted-content": "preprint"}


class _Date(BaseModel):
    parts: Annotated[list[list[int | None]], Field(alias="date-parts")] = []

    model_config = {"serialize_by_alias": True}

    @property
    def year(self) -> int | None:
        return self.parts[0][0] if self.parts and self.parts[0] else None


class _Person(BaseModel):
    given: str = ""
    family: str = ""
    name: str = ""


class _Update(BaseModel):
    DOI: str = ""
    type: str = ""
    updated: _Date = _Date()


class _Record(BaseModel, alias_generator=lambda name: name.replace("_", "-"), serialize_by_alias=True):
    DOI: str
    type: str = ""
    title: list[str] = []
    subtitle: list[str] = []
    author: list[_Person] = []
    issued: _Date = _Date()
    published_print: _Date = _Date()
    container_title: list[str] = []
    abstract: str = ""
    is_referenced_by_count: int = 0
    updated_by: list[_Update] = []

    def work(self) -> Work:
        notices = [update for update in self.updated_by if update.type in _RETRACTIONS]
        # A reinstated work keeps its retraction notice.
        notices = [] if any(update.type == "reinstatement" for update in self.updated_by) else notices
        return Work(
            catalogue=Crossref.label,
            url=f"https://doi.org/{quote(self.DOI)}",
            title=without_tags(": ".join([*self.title[:1], *self.subtitle[:1]])),
            authors=[
                Author(name=name, family=one.family)
                for one in self.author
                if (name := one.name or f"{one.given} {one.family}".strip())
            ],
            years=filter(None, [self.issued.year, self.published_print.year]),
            kind=_KINDS.get(self.type, "other"),
            venue=without_tags("".join(self.container_title[:1])),
            doi=self.DOI.lower(),
            abstract=without_tags(re.sub(r"<(?:jats:)?title>[^<]*|</(?:jats:)?p>", " ", self.abstract)),
            times_cited=self.is_referenced_by_count,
            retraction=next((_told(notice) for notice in notices), None),
        )


class _CrossrefWork(BaseModel):
    message: _Record


class _Items(BaseModel):
    items: list[_Record]


class _CrossrefWorks(BaseModel):
    message: _Items


class _CrossrefAgency(BaseModel):
    status: str


class Crossref:
    label = "Crossref"

    def __init__(self, services: Services, settings: ToolSettings) -> None:
        self._url = settings.crossref_url.rstrip("/")
        contact = (services.settings.contact or "").removeprefix("mailto:")
        self._polite: dict[str, str | int] = {"mailto": contact} if "@" in contact else {}
        self._client = JsonClient(services, Rate(3 if self._polite else 1, 1.0), lambda reply, data: None)

    async def fetch(self, reference: Reference) -> list[Work]:
        if not reference.doi:
            return []
        try:
            reply = await self._client.get(self._record(reference.doi), _CrossrefWork, self._polite)
        except MissingError:
            return []
        # An alias leads to the record of another DOI.
        return [reply.message.work().model_copy(update={"doi": reference.doi})]

    async def search(self, reference: Reference) -> list[Work]:
        cited = " ".join(filter(None, [reference.title, *reference.authors[:5], str(reference.year or "")]))
        params: dict[str, str | int] = {**self._polite, "query.bibliographic": cited, "rows": HITS}
        reply = await self._client.get(self._url, _CrossrefWorks, params)
        return [record.work() for record in reply.message.items]

    async def is_registered(self, doi: str) -> bool:
        """With any agency: Crossref has no record of DataCite's DOIs, but knows that they exist."""
        try:
            await self._client.get(f"{self._record(doi)}/agency", _CrossrefAgency, self._polite)
        except MissingError:
            return False
        return True

    def _record(self, doi: str) -> str:
        return f"{self._url}/{quote(doi, safe='')}"


def without_tags(marked_up: str) -> str:
    return " ".join(re.sub(r"</?[a-zA-Z][^<>]*>", "", html.unescape(marked_up)).split())


def _told(notice: _Update) -> str:
    when = f" in {notice.updated.year}" if notice.updated.year else ""
    return f"Crossref records its {notice.type}{when}" + (f" (doi:{notice.DOI})" if notice.DOI else "")
