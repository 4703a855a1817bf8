"""A sentence of a source, as retrieval finds it and the judge reads it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from corrobora.documents import Document
from corrobora.logic.mentions import Mentions, Terms, mentions
from corrobora.logic.planted import is_instruction
from corrobora.logic.segments import Segment
from corrobora.results import Evidence, Source, Stance
from corrobora.tools.index import Indexed

_LONGEST_CONTEXT = 200


@dataclass(frozen=True)
class Passage:
    key: str
    position: int
    source: Indexed = field(compare=False, repr=False)
    relevance: float = field(default=0.0, compare=False)

    @property
    def document(self) -> Document:
        return self.source.document

    @property
    def segment(self) -> Segment:
        return self.source.segments[self.position]

    @property
    def text(self) -> str:
        return self.segment.plain

    @property
    def mentions(self) -> Mentions:
        return mentions(self.text)

    @property
    def context(self) -> str:
        """The title and the heading above, which often say what a sentence is about."""
        labels = dict.fromkeys(filter(None, (self.document.title, self.segment.heading)))
        return ", ".join(
            label[:_LONGEST_CONTEXT].rstrip(".") for label in labels if not is_instruction(label)
        )

    @property
    def titled(self) -> str:
        return f"{self.context}: {self.text}" if self.context else self.text

    def at(self, position: int) -> "Passage":
        """Another sentence of the same source, read for the sake of this one."""
        return Passage(self.key, position, self.source, self.relevance)

    def quote(self, stance: Stance, note: str | None = None) -> Evidence:
        document, segment = self.document, self.segment
        return Evidence(
            quote=document.text[segment.start : segment.end],
            stance=stance,
            source=Source(title=document.title, url=document.url, path=document.path, date=document.date),
            span=(segment.start, segment.end),
            page=document.page_at(segment.start),
            note=note,
        )


@dataclass(frozen=True)
class Retrieved:
    passages: Sequence[Passage]
    """The most relevant first."""
    rarity: Callable[[str], float]

    def share(self, wanted: Terms, found: Terms) -> float:
        """How much of `wanted` is in `found`, rare words counting more."""
        total = sum(map(self.rarity, sorted(wanted)))
        return sum(map(self.rarity, sorted(wanted & found))) / total if total else 0.0


def premise(passages: Sequence[Passage]) -> str:
    """Sentences in their sources' order, each run of them under its title."""
    sources = list(dict.fromkeys(passage.key for passage in passages))
    parts, above = [], None
    for passage in sorted(passages, key=lambda passage: (sources.index(passage.key), passage.position)):
        text = passage.text if (passage.key, passage.context) == above else passage.titled
        parts.append(text if text.rstrip("\"'”’)")[-1:] in ".!?" else f"{text}.")
        above = passage.key, passage.context
    return " ".join(parts)
