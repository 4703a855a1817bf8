"""Read the retrieved sentences against a claim, and measure what the rules will ask about."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from corrobora.agents import selection
from corrobora.agents.aboutness import off_the_point
from corrobora.agents.namesakes import Namesakes
from corrobora.agents.passages import Group, Passage, Retrieved
from corrobora.agents.reader import Reader
from corrobora.agents.readings import Reading
from corrobora.agents.second_thoughts import reconsidered
from corrobora.logic.mentions import Terms
from corrobora.logic.predicates import PREDICATES
from corrobora.logic.voice import Voice, Voicing
from corrobora.logic.voice.frames import reports_words
from corrobora.models import Models

_UNASSERTED_READ = 2
_NEAR_BEST = 3.0
_ANSWER_SENTENCES = 2


@dataclass
class Judge:
    """Judges one claim. Asked again, it reads only what is new and may do better."""

    claim: str
    made_on: date | None
    models: Models
    is_preferred: Callable[[Passage], bool]
    namesakes: Namesakes
    article: Terms | None = None
    """The words of the article that makes the claim."""
    planted: dict[str, Passage] = field(default_factory=dict)
    """By source, a sentence that tried to instruct a checker."""
    _seen: set[Passage] = field(default_factory=set)
    _groups: list[Group] = field(default_factory=list)
    _may_read_on: bool = True

    async def read(self, found: Retrieved) -> list[Reading]:
        new = [passage for passage in found.passages if passage not in self._seen]
        if not new:
            return []
        reader = Reader(self.claim, self.made_on, self.models, found)
        asserted, unasserted = await asyncio.to_thread(self._by_voice, found)
        stated = replace(found, passages=asserted)
        groups = await asyncio.to_thread(self._by_source, stated, reader.as_of)
        self._seen.update(new)
        readings = await asyncio.gather(
            *(self._read_group(reader, group) for group in groups),
            *(self._read_unasserted(reader, *pair) for pair in unasserted.items()),
        )
        has_support = any(one.may_support for one in readings)
        if not has_support and (joined := selection.across_sources(self.claim, stated, self._groups)):
            readings.append(await self._read_group(reader, joined))
        is_open = self._may_read_on and not any(map(_is_telling, readings))
        if is_open and (more := selection.next_best(self.claim, stated, self._groups)):
            self._may_read_on = False
            readings.append(await self._read_group(reader, more, may_refute=False))
        readings = await asyncio.to_thread(
            lambda: [reconsidered(one, self.claim, reader.as_of, found, self.article) for one in readings]
        )
        return await self.namesakes.barred(readings)

    def _by_voice(self, found: Retrieved) -> tuple[list[Passage], dict[Passage, Voicing]]:
        """Only what a source asserts itself goes into a premise."""
        asserted: list[Passage] = []
        unasserted: dict[Passage, Voicing] = {}
        for passage in found.passages:
            voicing = passage.voicing(self.claim)
            if voicing.voice is Voice.ASSERTED:
                asserted.append(passage)
            elif voicing.voice is Voice.PLANTED:
                self.planted.setdefault(passage.key, passage)
            elif passage not in self._seen and passage.relevance > 0 and len(unasserted) < _UNASSERTED_READ:
                is_close = passage.relevance > found.passages[0].relevance - _NEAR_BEST
                if is_close or voicing.voice is Voice.DEBUNKED:
                    unasserted[passage] = voicing
        return asserted, unasserted

    def _by_source(self, found: Retrieved, as_of: date) -> list[Group]:
        groups = selection.by_source(self.claim, found, as_of, self.is_preferred)
        return [
            group for group in groups if group[0] not in self._seen or not self._seen.issuperset(group[:2])
        ]

    async def _read_group(self, reader: Reader, group: Group, *, may_refute: bool = True) -> Reading:
        # An antecedent was added for its names, and may itself be an allegation or an instruction.
        group = tuple(passage for passage in group if passage.asserts(self.claim))
        self._groups.append(group)
        if reason := off_the_point(self.claim, group):
            return reader.set_aside(group, reason)
        return await (reader.read if may_refute else reader.read_for_support)(group)

    async def _read_unasserted(self, reader: Reader, passage: Passage, voicing: Voicing) -> Reading:
        group = (passage,) if voicing.cue is None else (passage, passage.at(voicing.cue))
        if voicing.voice is Voice.DEBUNKED:
            return await reader.read_denial(group)
        reason = _NOT_ASSERTED[voicing.voice]
        if voicing.cue is None and (answer := self._answer(passage, voicing.voice)):
            return replace(await reader.read((passage, *answer), narrow=False), no_support=reason)
        return reader.set_aside(group, reason)

    def _answer(self, passage: Passage, voice: Voice) -> Sequence[Passage]:
        """What a source says next of a rumour or a question that it raised: that may refute it."""
        if voice not in (Voice.ALLEGED, Voice.ASKED):
            return ()
        return [
            later
            for later in passage.following(_ANSWER_SENTENCES)
            if later.segment.block <= passage.segment.block + 1
            and (voice is Voice.ASKED or not reports_words(later.text))
            and later.voicing(self.claim).voice is not Voice.PLANTED
        ]


def _is_telling(reading: Reading) -> bool:
    def holds(*names: str) -> bool:
        return any(PREDICATES[name].truth(reading.signals) > 0 for name in names)

    return (holds("implies") and not reading.no_support) or (
        holds("other_figure", "excludes", "denies") and not reading.no_refutation
    )


_NOT_ASSERTED = {
    Voice.REPORTED: "The source only quotes somebody saying this.",
    Voice.ALLEGED: "The source gives this only as an allegation.",
    Voice.SPECULATIVE: "The source gives this only as a plan or a possibility.",
    Voice.ASKED: "The source only asks this.",
}
