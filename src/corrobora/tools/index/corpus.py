"""What every searchable collection of documents has in common."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from corrobora.documents import Document
from corrobora.logic.segments import Segment


@dataclass(frozen=True, eq=False)
class Indexed:
    key: str
    """Stable, and unique to the document."""
    document: Document
    segments: Sequence[Segment]


@dataclass(frozen=True)
class Hit:
    source: Indexed
    position: int
    """An index into `source.segments`."""
    score: float


class Corpus(Protocol):
    def search(
        self, query: str, limit: int, *, exclude: Collection[str] = (), within: str | None = None
    ) -> list[Hit]:
        """The best sentences and rows by BM25, best first. `exclude` and `within` are document keys."""

    def rarity(self, term: str) -> float:
        """The inverse document frequency of one of `terms`' outputs."""


@dataclass(frozen=True, slots=True)
class Entry:
    """What a search can find: one sentence or table row."""

    position: int
    text: str
    context: str
    """The document's title and the heading above."""


def entries(document: Document, segments: Sequence[Segment]) -> Iterator[Entry]:
    kinds = {"sentence", "row"}
    if not any(part.kind in kinds for part in segments):
        kinds = {"heading"}
    for position, part in enumerate(segments):
        if part.kind in kinds:
            context = ". ".join(dict.fromkeys(filter(None, (document.title, part.heading))))
            yield Entry(position, part.plain, context)


def inverse_frequency(matching: int, total: int) -> float:
    """BM25's weight for a term, as tantivy computes it."""
    return math.log(1 + (max(total - matching, 0) + 0.5) / (matching + 0.5))
