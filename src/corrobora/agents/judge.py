"""Read the retrieved sentences against a claim, and measure what the rules will ask about."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from corrobora.agents import selection
from corrobora.agents.aboutness import aboutness, barriers
from corrobora.agents.passages import Passage, Retrieved, premise
from corrobora.agents.readings import Reading
from corrobora.agents.selection import Group
from corrobora.logic.figures import FigureCheck, check_figures
from corrobora.logic.grammar.clauses import mid_sentence
from corrobora.logic.predicates import Signal, log_odds
from corrobora.logic.voice import Voice, Voicing, voice_of
from corrobora.logic.voice.statements import denied_statement
from corrobora.models import Models

_LIKELY = 0.5
_RESTATEMENTS = 2
_UNASSERTED_READ = 2
_NEAR_BEST = 3.0

_NOT_ASSERTED = {
    Voice.REPORTED: "The source only quotes somebody saying this.",
    Voice.ALLEGED: "The source gives this only as an allegation.",
    Voice.SPECULATIVE: "The source gives this only as a plan or a possibility.",
    Voice.ASKED: "The source only asks this.",
    Voice.DEBUNKED: "The source states this in order to deny it.",
}


@dataclass
class Judge:
    """Judges one claim. Asked again, it reads only what it has not read."""

    claim: str
    made_on: date | None
    models: Models
    is_preferred: Callable[[Passage], bool]
    planted: dict[str, Passage] = field(default_factory=dict)
    """By source, a sentence that tried to instruct a checker."""
    _read: set[Passage] = field(default_factory=set)

    async def read(self, found: Retrieved) -> list[Reading]:
        groups, unasserted = await asyncio.to_thread(self._choose, found)
        self._read.update(unasserted, *groups)
        return await asyncio.gather(
            *(self._read_group(group, found) for group in groups),
            *(self._read_unasserted(passage, voicing, found) for passage, voicing in unasserted.items()),
        )

    def _choose(self, found: Retrieved) -> tuple[list[Group], dict[Passage, Voicing]]:
        """Only what a source asserts itself goes into a premise."""
        asserted, unasserted = [], {}
        for passage in found.passages:
            voicing = self._voicing(passage)
            if voicing.voice is Voice.ASSERTED:
                asserted.append(passage)
            elif voicing.voice is Voice.PLANTED:
                self.planted.setdefault(passage.key, passage)
            elif passage not in self._read and passage.relevance > 0:
                is_close = passage.relevance > found.passages[0].relevance - _NEAR_BEST
                if len(unasserted) < _UNASSERTED_READ and (is_close or voicing.voice is Voice.DEBUNKED):
                    unasserted[passage] = voicing
        unread = [passage for passage in asserted if passage not in self._read]
        groups = selection.by_source(
            self.claim, replace(found, passages=unread), self._as_of, self.is_preferred
        )
        joined = selection.across_sources(self.claim, replace(found, passages=asserted))
        if joined and not self._read.issuperset(joined):
            groups.append(joined)
        # An antecedent is added for its names, and may itself be an allegation or an instruction.
        return [
            tuple(p for p in group if self._voicing(p).voice is Voice.ASSERTED) for group in groups
        ], unasserted

    async def _read_group(self, group: Group, found: Retrieved) -> Reading:
        figures = self._figures(group)
        text = " ".join((premise(group), *figures.working))
        entailment, _, contradiction = await self._infer(text, figures.agreed)
        signals = {Signal.ENTAILMENT: log_odds(entailment), Signal.CONTRADICTION: log_odds(contradiction)}
        conflict = None
        if figures.missing or entailment < _LIKELY:
            for candidate in figures.conflicts[:_RESTATEMENTS]:
                restated, _, _ = await self._infer(text, candidate.restated)
                signals[Signal.OTHER_FIGURE] = log_odds(restated)
                if restated > _LIKELY:
                    conflict = candidate
                    break
        if conflict:
            group = tuple(sorted(group, key=lambda passage: conflict.found not in passage.text))
        elif contradiction > _LIKELY:
            if alone := await self._contradicting(group, figures):
                group, text = alone, premise(alone)
            signals[Signal.ONE_SENTENCE] = float(bool(alone))
            signals |= await self._probe(text, figures.agreed)
        return self._reading(group, signals, figures, found, Reading(group, conflict=conflict))

    async def _contradicting(self, group: Group, figures: FigureCheck) -> Group | None:
        """The one sentence that contradicts the claim, so that the checks and the quote concern it."""
        if len(group) == 1 or figures.working or len({passage.key for passage in group}) > 1:
            return group if len(group) == 1 and not figures.working else None
        for passage in group:
            earlier = selection.antecedent(passage)
            alone = (passage, earlier) if earlier and earlier in group else (passage,)
            if (await self._infer(premise(alone), figures.agreed))[2] > 0.9:
                return alone
        return None

    async def _probe(self, text: str, claim: str) -> dict[Signal, float]:
        """NLI models call mere difference a contradiction. These two wordings tell it from the real thing."""
        denied, added = await self.models.nli(
            [(text, f"It is not true that {mid_sentence(claim)}"), (text, f"{claim.rstrip('.!? ')} as well.")]
        )
        return {Signal.DENIAL: log_odds(denied[0]), Signal.EXCLUSION: log_odds(added[2])}

    async def _read_unasserted(self, passage: Passage, voicing: Voicing, found: Retrieved) -> Reading:
        """Whether the statement that the source quotes or denies is this claim."""
        group = (passage,) if voicing.cue is None else (passage, passage.at(voicing.cue))
        reason = _NOT_ASSERTED[voicing.voice]
        if voicing.voice is not Voice.DEBUNKED:
            signals = aboutness(self.claim, (passage,), found)
            return Reading(group, signals, no_support=reason, no_refutation=reason)
        statement = denied_statement(passage.text)
        figures = check_figures(self.claim, statement, claim_date=self.made_on, evidence_date=self.made_on)
        # The claim must imply what is denied: to deny "it cracked twice" is not to deny "it cracked".
        entailment, _, contradiction = await self._infer(figures.agreed, statement)
        signals = {Signal.ENTAILMENT: log_odds(entailment), Signal.CONTRADICTION: log_odds(contradiction)}
        return self._reading((passage,), signals, figures, found, Reading(group, debunks=True))

    def _reading(
        self,
        group: Group,
        signals: dict[Signal, float],
        figures: FigureCheck,
        found: Retrieved,
        base: Reading,
    ) -> Reading:
        if count := len(figures.matched) + len(figures.missing):
            signals[Signal.FIGURES] = len(figures.matched) / count
        no_support, no_refutation = barriers(self.claim, self._as_of, group, figures)
        return replace(
            base,
            signals=signals | aboutness(self.claim, group, found),
            no_support=no_support,
            no_refutation=no_refutation,
            working=figures.working,
        )

    def _figures(self, group: Sequence[Passage]) -> FigureCheck:
        dates = {passage.document.date for passage in group}
        written = dates.pop() if len(dates) == 1 else None
        # With no date on either side, "last year" is taken to mean the same year in both.
        made = self._as_of if written else self.made_on
        return check_figures(self.claim, premise(group), claim_date=made, evidence_date=written)

    def _voicing(self, passage: Passage) -> Voicing:
        return voice_of(passage.source.segments, passage.position, self.claim, passage.document.title)

    async def _infer(self, text: str, hypothesis: str) -> tuple[float, float, float]:
        entailment, neutral, contradiction = (await self.models.nli([(text, hypothesis)]))[0].tolist()
        return entailment, neutral, contradiction

    @property
    def _as_of(self) -> date:
        return self.made_on or date.today()
