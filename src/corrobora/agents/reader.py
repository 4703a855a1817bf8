"""Put one group of sentences and a claim to the NLI model, with the figures settled in code first."""

from dataclasses import dataclass, replace
from datetime import date

from corrobora.agents.aboutness import aboutness, barriers
from corrobora.agents.passages import Group, Retrieved, premise
from corrobora.agents.readings import Reading
from corrobora.logic.figures import Conflict, FigureCheck, check_figures
from corrobora.logic.grammar.clauses import mid_sentence
from corrobora.logic.mentions import terms_of
from corrobora.logic.predicates import Signal, log_odds
from corrobora.logic.voice.statements import denied_statement
from corrobora.models import Models

_RESTATEMENTS = 2
_PLAIN_CONTRADICTION = log_odds(0.9)

_Signals = dict[Signal, float]


@dataclass(frozen=True)
class Reader:
    claim: str
    made_on: date | None
    models: Models
    found: Retrieved

    @property
    def as_of(self) -> date:
        return self.made_on or date.today()

    async def read(self, group: Group, *, narrow: bool = True) -> Reading:
        """`narrow` looks for the one sentence that contradicts, so that the checks and the quote concern it."""
        figures = self._figures(premise(group), group)
        text = " ".join((premise(group), *figures.working))
        signals = await self._infer(text, figures.agreed)
        conflict = None
        if figures.missing or signals[Signal.ENTAILMENT] < 0:
            conflict = await self._other_figure(text, figures, signals)
        if conflict:
            holders = tuple(passage for passage in group if conflict.found in passage.text)
            if holders and not figures.working and len({passage.key for passage in group}) == 1:
                group = holders[0].with_antecedent(group) + holders[1:]
        elif signals[Signal.CONTRADICTION] > 0:
            alone = await self._contradicting(group, figures) if narrow else None
            if alone:
                group, text = alone, premise(alone)
            signals[Signal.ONE_SENTENCE] = float(bool(alone))
            signals |= await self._probe(text, figures.agreed)
        return self._completed(Reading(group, signals, conflict=conflict), figures)

    async def read_denial(self, group: Group) -> Reading:
        """The first sentence holds a statement that the source denies."""
        statement = denied_statement(group[0].segment.plain)
        figures = self._figures(statement, group)
        # The claim must imply what is denied: to deny "it cracked twice" is not to deny "it cracked".
        signals = await self._infer(figures.agreed, statement)
        is_the_denial = signals[Signal.CONTRADICTION] > 0 and terms_of(self.claim) == terms_of(statement)
        if is_the_denial:
            signals = {
                Signal.ENTAILMENT: signals[Signal.CONTRADICTION],
                Signal.CONTRADICTION: signals[Signal.ENTAILMENT],
            }
        return self._completed(Reading(group, signals, debunks=not is_the_denial), figures)

    def set_aside(self, group: Group, reason: str) -> Reading:
        return Reading(group, aboutness(self.claim, group, self.found), reason, reason)

    async def _other_figure(self, text: str, figures: FigureCheck, signals: _Signals) -> Conflict | None:
        """Evidence that implies the claim with its own figure in place is about the same thing."""
        for conflict in figures.conflicts[:_RESTATEMENTS]:
            signals[Signal.OTHER_FIGURE] = (await self._infer(text, conflict.restated))[Signal.ENTAILMENT]
            if signals[Signal.OTHER_FIGURE] > 0:
                return conflict
        return None

    async def _contradicting(self, group: Group, figures: FigureCheck) -> Group | None:
        if figures.working or len({passage.key for passage in group}) > 1:
            return None
        for passage in group:
            alone = passage.with_antecedent(group)
            if len(alone) == len(group):
                return alone
            if (await self._infer(premise(alone), figures.agreed))[
                Signal.CONTRADICTION
            ] > _PLAIN_CONTRADICTION:
                return alone
        return None

    async def _probe(self, text: str, claim: str) -> _Signals:
        """NLI models call mere difference a contradiction. These two wordings tell it from the real thing."""
        denied, added = await self.models.nli(
            [(text, f"It is not true that {mid_sentence(claim)}"), (text, f"{claim.rstrip('.!? ')} as well.")]
        )
        return {Signal.DENIAL: log_odds(denied[0]), Signal.EXCLUSION: log_odds(added[2])}

    async def _infer(self, text: str, hypothesis: str) -> _Signals:
        entailment, _, contradiction = (await self.models.nli([(text, hypothesis)]))[0].tolist()
        return {Signal.ENTAILMENT: log_odds(entailment), Signal.CONTRADICTION: log_odds(contradiction)}

    def _figures(self, text: str, group: Group) -> FigureCheck:
        dates = {passage.document.date for passage in group}
        written = dates.pop() if len(dates) == 1 else None
        # With no date on either side, "last year" is taken to mean the same year in both.
        made = self.as_of if written else self.made_on
        return check_figures(self.claim, text, claim_date=made, evidence_date=written)

    def _completed(self, reading: Reading, figures: FigureCheck) -> Reading:
        signals = reading.signals | aboutness(self.claim, reading.passages, self.found)
        if count := len(figures.matched) + len(figures.missing):
            signals[Signal.FIGURES] = len(figures.matched) / count
        no_support, no_refutation = barriers(self.claim, self.as_of, reading, figures)
        return replace(
            reading,
            signals=signals,
            no_support=no_support,
            no_refutation=no_refutation,
            working=figures.working,
        )
