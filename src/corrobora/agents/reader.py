"""Put one group of sentences and a claim to the NLI model, with the figures settled in code first."""

from dataclasses import dataclass, field, replace
from datetime import date

from corrobora.agents.aboutness import aboutness, barriers
from corrobora.agents.both_true import one_after_another, part_or_repeat
from corrobora.agents.passages import Group, Retrieved, has_several_sources, premise
from corrobora.agents.readings import Reading
from corrobora.logic.exclusion import as_untrue, as_well
from corrobora.logic.figures import Conflict, FigureCheck, check_figures
from corrobora.logic.grammar.tagging import tag
from corrobora.logic.mentions import mentions, names_in, rival_names, terms_of
from corrobora.logic.predicates import Signal, log_odds
from corrobora.logic.voice.statements import denied_statement
from corrobora.models import Models

_RESTATEMENTS = 2
_TRIED_ALONE = 3
_WORTH_PURSUING = log_odds(0.75)
_SAME_WORDING = 0.6
_PLAIN = log_odds(0.9)
_CERTAIN = log_odds(0.98)
_NONE_CONTRADICTS = "No one sentence that is close to the claim contradicts it."

_Signals = dict[Signal, float]


@dataclass(frozen=True)
class Reader:
    claim: str
    made_on: date | None
    models: Models
    found: Retrieved
    _inferred: dict[tuple[str, str], list[float]] = field(default_factory=dict)

    @property
    def as_of(self) -> date:
        return self.made_on or date.today()

    async def read(self, group: Group, *, narrow: bool = True) -> Reading:
        """`narrow` looks for one sentence that settles the claim, so that checks and quote concern it."""
        figures = self._figures(premise(group), group)
        narrow = narrow and not has_several_sources(group)
        if narrow and not figures.conflicts and (plain := await self._plain_support(group)):
            return plain
        text = " ".join((self._introduced(group), *figures.working))
        signals = await self._infer(text, figures.agreed)
        conflict = None
        is_in_doubt = figures.missing or signals[Signal.ENTAILMENT] < 0
        if is_in_doubt and (conflict := await self._other_figure(text, figures, signals)):
            holders = tuple(passage for passage in group if conflict.found in passage.text)
            if holders and narrow and not figures.working:
                group = tuple(dict.fromkeys(holders[0].with_antecedent(group) + holders))
            reading = self._completed(Reading(group, signals, conflict=conflict), figures)
            if reading.no_refutation or figures.working:
                return reading
            return replace(reading, no_refutation=await part_or_repeat(conflict, text, self._infer))
        side = max((Signal.ENTAILMENT, Signal.CONTRADICTION), key=signals.__getitem__)
        if signals[side] > _WORTH_PURSUING:
            alone = await self._deciding(group, figures, side) if narrow and not figures.working else None
            if alone:
                group, text = alone, self._introduced(alone)
            signals[Signal.ONE_SENTENCE] = float(bool(alone))
            if side is Signal.CONTRADICTION:
                signals |= await self._probe(text, figures.agreed)
                conflict = await self._other_name(text, alone[0].text, figures, signals) if alone else None
        reading = self._completed(Reading(group, signals, conflict=conflict), figures)
        if reading.no_refutation or not conflict or signals.get(Signal.DENIAL, 0) > 0:
            return reading
        return replace(reading, no_refutation=await one_after_another(figures.agreed, text, self._infer))

    async def read_for_support(self, group: Group) -> Reading:
        """One pass, and no refutation: among many or remote sentences, some always look contrary."""
        figures = self._figures(premise(group), group)
        text = " ".join((self._introduced(group), *figures.working))
        signals = await self._infer(text, figures.agreed)
        conflict = None
        if figures.missing and signals[Signal.ENTAILMENT] > 0:
            conflict = await self._other_figure(text, figures, signals)
        reading = self._completed(Reading(group, signals, conflict=conflict), figures)
        return replace(reading, no_refutation=reading.no_refutation or _NONE_CONTRADICTS)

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

    async def _plain_support(self, group: Group) -> Reading | None:
        """Most true claims are borne out by the best sentence, which is a third of the work to read."""
        alone = group[0].with_antecedent(group)
        if self.found.share(terms_of(self.claim), terms_of(premise(alone))) < _SAME_WORDING:
            return None
        figures = self._figures(premise(alone), alone)
        if figures.missing or figures.working:
            return None
        signals = await self._infer(self._introduced(alone), figures.agreed)
        if signals[Signal.ENTAILMENT] < _CERTAIN:
            return None
        return self._completed(Reading(alone, signals | {Signal.ONE_SENTENCE: 1.0}), figures)

    async def _other_figure(self, text: str, figures: FigureCheck, signals: _Signals) -> Conflict | None:
        """Evidence that implies the claim with its own figure in place is about the same thing."""
        for conflict in figures.conflicts[:_RESTATEMENTS]:
            restated = (await self._infer(text, conflict.restated))[Signal.ENTAILMENT]
            signals[Signal.OTHER_FIGURE] = restated
            if restated > 0:
                if conflict.claimed in figures.missing and restated > signals[Signal.ENTAILMENT]:
                    # Code has compared the two figures, which the model does badly.
                    signals[Signal.CONTRADICTION] = max(signals[Signal.CONTRADICTION], restated)
                    signals[Signal.ENTAILMENT] = min(signals[Signal.ENTAILMENT], -restated)
                return conflict
        return None

    async def _other_name(
        self, text: str, sentence: str, figures: FigureCheck, signals: _Signals
    ) -> Conflict | None:
        for claimed, found in rival_names(figures.agreed, sentence)[:_RESTATEMENTS]:
            conflict = Conflict(claimed, found, figures.agreed.replace(claimed, found))
            signals[Signal.OTHER_NAME] = (await self._infer(text, conflict.restated))[Signal.ENTAILMENT]
            if signals[Signal.OTHER_NAME] > _PLAIN:
                return conflict
        return None

    async def _deciding(self, group: Group, figures: FigureCheck, side: Signal) -> Group | None:
        for passage in group[:_TRIED_ALONE]:
            alone = passage.with_antecedent(group)
            if len(alone) == len(group):
                return alone
            if side is Signal.ENTAILMENT and self._figures(premise(alone), alone).missing != figures.missing:
                continue
            if (await self._infer(self._introduced(alone), figures.agreed))[side] > _PLAIN:
                return alone
        return None

    async def _probe(self, text: str, claim: str) -> _Signals:
        added = (await self._infer(text, as_well(claim)))[Signal.CONTRADICTION]
        if added > _PLAIN:
            return {Signal.EXCLUSION: added}
        denied = (await self._infer(text, as_untrue(claim)))[Signal.ENTAILMENT]
        return {Signal.EXCLUSION: added, Signal.DENIAL: denied}

    async def _infer(self, text: str, hypothesis: str) -> _Signals:
        if (pair := (text, hypothesis)) not in self._inferred:
            self._inferred[pair] = (await self.models.nli([pair]))[0].tolist()
        entailment, _, contradiction = self._inferred[pair]
        return {Signal.ENTAILMENT: log_odds(entailment), Signal.CONTRADICTION: log_odds(contradiction)}

    def _introduced(self, group: Group) -> str:
        """The premise, under the subject's name when only a sentence that was left out gives it."""
        text, earlier = premise(group), group[0].antecedent
        if earlier and earlier not in group:
            for name in names_in(tag(earlier.text)):
                if terms_of(name) in mentions(self.claim).subject_names and not terms_of(name) & terms_of(
                    text
                ):
                    return f"{name}: {text}"
        return text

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
