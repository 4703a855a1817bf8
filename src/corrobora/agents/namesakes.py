"""Keep a source about somebody or somewhere else of the same name from refuting a claim."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from corrobora.agents.passages import Passage, premise
from corrobora.agents.readings import Reading
from corrobora.logic.introductions import Introduction, introductions, introductions_in_title
from corrobora.logic.mentions import Terms, mentions, terms_of
from corrobora.logic.namesakes import other_bearer
from corrobora.logic.predicates import Signal
from corrobora.models import Models

_OPENING_SENTENCES = 3
_OPENING_CHARACTERS = 1000
_FIRST_MENTIONS = 5
_INTRODUCTIONS = 2
_PLAINLY_ANOTHER = 0.9
_DIFFERS = 0.5


@dataclass
class Namesakes:
    claim: str
    models: Models
    whole: str
    """The claim that this one is a step of, or itself."""
    article_sentences: Callable[[Terms], Iterator[str]]
    """Those that have a name."""
    notes: list[str] = field(default_factory=list)

    async def barred(self, readings: Sequence[Reading]) -> list[Reading]:
        supporting = [one for one in readings if one.may_support]
        return await asyncio.gather(*(self._barred(reading, supporting) for reading in readings))

    async def _barred(self, reading: Reading, supporting: Sequence[Reading]) -> Reading:
        if reading.no_refutation or reading.debunks:
            return reading
        if not reading.conflict and reading.signals[Signal.CONTRADICTION] <= 0:
            return reading
        for name in mentions(self.claim).subject_names[:2]:
            if reason := await self._doubt(name, reading, supporting):
                self.notes.append(f"{reading.passages[0].document.name} says otherwise. {reason}")
                return replace(reading, no_refutation=reason)
        return reading

    async def _doubt(self, name: Terms, reading: Reading, supporting: Sequence[Reading]) -> str | None:
        lead = reading.passages[0]
        if not (about := _naming(name, reading)):
            return None
        texts = [text for passage in about for text in (passage.text, passage.context)]
        if other := other_bearer(name, self.claim, texts):
            return f"The source speaks of {other}, which may be another."
        elsewhere = [_naming(name, one) for one in supporting if one.passages[0].key != lead.key]
        known = await asyncio.to_thread(lambda: [*dict.fromkeys(self._introductions(name, elsewhere))])
        if not known:
            return None
        words = terms_of(f"{premise([*about, *reading.passages])} {lead.document.text[:_OPENING_CHARACTERS]}")
        # A source that bears out one introduction is about the same bearer, whatever else that is called.
        if any(terms_of(one.statement) <= words for one in known):
            return None
        for introduction in known[:_INTRODUCTIONS]:
            if await self._is_another(introduction, about, reading):
                return f"The source may be about a namesake: it does not fit “{introduction.statement}”"
        return None

    def _introductions(self, name: Terms, elsewhere: Sequence[Sequence[Passage]]) -> Iterator[Introduction]:
        yield from introductions(name, self.whole)
        for sentence in islice(self.article_sentences(name), _FIRST_MENTIONS):
            yield from introductions(name, sentence)
        for passages in elsewhere:
            for passage in passages:
                yield from introductions_in_title(name, passage.document.title or "")
                yield from introductions(name, passage.text)

    async def _is_another(self, known: Introduction, about: Sequence[Passage], reading: Reading) -> bool:
        """One difference is an error in the claim. A second, in who is meant, points to a namesake."""
        is_claimed = terms_of(known.statement) <= terms_of(self.claim)
        if is_claimed and not (
            known.rest and await self._contradiction(reading.passages, known.rest) > _DIFFERS
        ):
            return False
        return await self._contradiction(about, known.statement) > _PLAINLY_ANOTHER

    async def _contradiction(self, passages: Sequence[Passage], statement: str) -> float:
        return float((await self.models.nli([(premise(passages), statement)]))[0][2])


def _naming(name: Terms, reading: Reading) -> list[Passage]:
    """The source's first sentence with the name, and the first such that was read."""
    lead = reading.passages[0]
    opening = map(lead.at, range(min(_OPENING_SENTENCES, len(lead.source.segments))))

    def has_it(one: Passage) -> bool:
        return one.segment.kind != "heading" and bool(name & terms_of(one.titled)) and one.asserts(one.text)

    firsts = (next(filter(has_it, passages), None) for passages in (opening, reading.passages))
    return list(dict.fromkeys(filter(None, firsts)))
