"""Find an article's claims."""

import asyncio
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from corrobora.agents.worthiness import worthiness_head
from corrobora.documents import Document
from corrobora.logic.grammar.reading import read_statements
from corrobora.logic.segments import Segment, segment
from corrobora.models import Models
from corrobora.results import Claim, Skipped


@dataclass(frozen=True)
class Extraction:
    """Every segment of an article is in one list or the other, in the article's order."""

    claims: list[Claim]
    skipped: list[Skipped]


class Extractor(Protocol):
    async def extract(self, article: Document) -> Extraction: ...


class LocalExtractor:
    def __init__(self, models: Models) -> None:
        self._models = models

    async def extract(self, article: Document) -> Extraction:
        found = await asyncio.to_thread(_read, article)
        if texts := [claim.text for claim in found.claims]:
            head = await asyncio.to_thread(worthiness_head)
            vectors = await self._models.embedder_named(head.embedder)(texts)
            for claim, score in zip(
                found.claims, await asyncio.to_thread(head.score, texts, vectors), strict=True
            ):
                claim.worthiness = round(float(score), 3)
        return found


def _read(article: Document) -> Extraction:
    segments = segment(article.text)
    found = Extraction([], [])
    for reading, links in zip(read_statements(segments), cited_links(article, segments), strict=True):
        span = reading.segment.start, reading.segment.end
        if reading.reason:
            found.skipped.append(Skipped(span=span, reason=reading.reason))
        found.claims.extend(Claim(text=text, span=span, links=links) for text in reading.statements)
    return found


def cited_links(article: Document, segments: Sequence[Segment]) -> list[list[str]]:
    """For each segment, the URLs of the links in it or directly after it."""
    starts = [part.start for part in segments]
    cited: list[dict[str, None]] = [{} for _ in segments]
    for link in article.links:
        index = bisect_right(starts, link.span[0]) - 1
        if index >= 0:
            cited[index][link.url] = None
    return [list(urls) for urls in cited]
