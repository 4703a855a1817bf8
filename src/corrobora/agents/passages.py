"""A sentence of a source, as retrieval finds it and the judge reads it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from corrobora.documents import Document
from corrobora.logic.mentions import Mentions, Terms, mentions, terms_of
from corrobora.logic.planted import is_instruction
from corrobora.logic.segments import Segment
from corrobora.logic.voice import Voice, Voicing, voice_of
from corrobora.logic.voice.labels import Label, split_label
from corrobora.results import Evidence, Source, Stance
from corrobora.tools.index import Indexed

_LONGEST_CONTEXT = 200
_LOOK_BACK = 3

Rarity = Callable[[str], float]
Group = tuple["Passage", ...]
"""Sentences that are read together, the most telling first."""


@dataclass(frozen=True)
class Passage:
    key: str
    position: int
    source: Indexed = field(compare=False, repr=False)
    relevance: float = field(default=0.0, compare=False)

    @property
    def document(self) -> Document:
        return self.source.document

    @cached_property
    def segment(self) -> Segment:
        return self.source.segments[self.position]

    @cached_property
    def text(self) -> str:
        label, statement = split_label(self.segment.plain)
        # Whether the source stands behind a "Claim:" is settled by its rating, before any model reads it.
        return statement if label is Label.CLAIM and statement else self.segment.plain

    @property
    def mentions(self) -> Mentions:
        return mentions(self.text)

    @cached_property
    def context(self) -> str:
        """The title and the heading above, which often say what a sentence is about."""
        labels = dict.fromkeys(filter(None, (self.document.title, self.segment.heading)))
        return ", ".join(
            label[:_LONGEST_CONTEXT].rstrip(".") for label in labels if not is_instruction(label)
        )

    @cached_property
    def titled(self) -> str:
        return f"{self.context}: {self.text}" if self.context else self.text

    def voicing(self, claim: str) -> Voicing:
        return voice_of(self.source.segments, self.position, claim, self.document.title)

    def asserts(self, claim: str) -> bool:
        """Whether the source says, in its own voice, the part of this sentence that bears on the claim."""
        return self.voicing(claim).voice is Voice.ASSERTED

    def at(self, position: int) -> "Passage":
        """Another sentence of the same source, read for the sake of this one."""
        return Passage(self.key, position, self.source, self.relevance)

    def following(self, most: int) -> list["Passage"]:
        """The next sentences, up to a heading or a table."""
        later = map(
            self.at, range(self.position + 1, min(self.position + 1 + most, len(self.source.segments)))
        )
        return list(takewhile(lambda passage: passage.segment.kind == "sentence", later))

    def neighbours(self, reach: int) -> list["Passage"]:
        """This and the sentences and rows around it, the nearest first."""
        segments = self.source.segments
        near = range(max(self.position - reach, 0), min(self.position + reach, len(segments)))
        return [
            self.at(position)
            for position in sorted(near, key=lambda position: abs(position - self.position))
            if segments[position].kind in ("sentence", "row")
        ]

    def without_title(self, query: str) -> str:
        """Within one source, the title's words say nothing of which sentence matters."""
        title = terms_of(self.document.title or "")
        return " ".join(word for word in query.split() if not (terms := terms_of(word)) or terms - title)

    @property
    def antecedent(self) -> "Passage | None":
        """The earlier sentence that says who "it" or "she" is. Across paragraphs, a title says it better."""
        if not self.mentions.leans_back:
            return None
        first_block = self.segment.block - (not self.context)
        for earlier in map(self.at, reversed(range(max(self.position - _LOOK_BACK, 0), self.position))):
            if earlier.segment.kind != "sentence" or earlier.segment.block < first_block:
                break
            if earlier.mentions.names or not earlier.mentions.leans_back:
                return earlier
        return None

    def with_antecedent(self, among: Group) -> Group:
        earlier = self.antecedent
        return (self, earlier) if earlier and earlier in among else (self,)

    def quote(self, stance: Stance, note: str | None = None) -> Evidence:
        document, segment = self.document, self.segment
        beside = self.source.segments[max(self.position - 1, 0) : self.position + 2]
        paragraph = [one for one in beside if one.block == segment.block and not is_instruction(one.plain)]
        start, end = (paragraph[0].start, paragraph[-1].end) if paragraph else (segment.start, segment.end)
        return Evidence(
            quote=document.text[segment.start : segment.end],
            stance=stance,
            source=Source(title=document.title, url=document.url, path=document.path, date=document.date),
            span=(segment.start, segment.end),
            page=document.page_at(segment.start),
            note=note,
            before=document.text[start : segment.start],
            after=document.text[segment.end : end],
        )


@dataclass(frozen=True)
class Retrieved:
    passages: Sequence[Passage]
    """The most relevant first."""
    rarity: Rarity

    def share(self, wanted: Terms, found: Terms) -> float:
        """How much of `wanted` is in `found`, rare words counting more."""
        total = sum(map(self.rarity, sorted(wanted)))
        return sum(map(self.rarity, sorted(wanted & found))) / total if total else 0.0


def has_several_sources(passages: Sequence[Passage]) -> bool:
    return len({passage.key for passage in passages}) > 1


def words_of(passages: Sequence[Passage]) -> Terms:
    return frozenset().union(*(terms_of(passage.titled) for passage in passages))


def premise(passages: Sequence[Passage]) -> str:
    """Sentences in their sources' order, each run of them under its title."""
    sources = list(dict.fromkeys(passage.key for passage in passages))
    parts, above = [], None
    for passage in sorted(passages, key=lambda passage: (sources.index(passage.key), passage.position)):
        text = passage.text if (passage.key, passage.context) == above else passage.titled
        parts.append(text if text.rstrip("\"'”’)")[-1:] in ".!?" else f"{text}.")
        above = passage.key, passage.context
    return " ".join(parts)
