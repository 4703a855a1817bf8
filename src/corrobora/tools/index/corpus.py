"""What every searchable collection of documents has in common."""

import hashlib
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

    @property
    def searched(self) -> str:
        """The sentence stands twice, so that its words outweigh those of its context."""
        return f"{self.text}\n{self.text}\n{self.context}"

    @property
    def embedded(self) -> str:
        return f"{self.context}: {self.text}" if self.context else self.text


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


def fingerprint(text: str) -> int:
    """A hash that is the same in every process and fits a signed 64-bit column."""
    digest = hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest) >> 1
