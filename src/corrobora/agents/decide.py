"""Turn readings into a verdict. The rules weigh each reading; what a verdict promises is kept here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from corrobora.agents.passages import Passage, has_several_sources
from corrobora.agents.readings import Reading
from corrobora.documents import Document
from corrobora.logic.copies import same_origin
from corrobora.logic.mentions import terms_of
from corrobora.logic.predicates import Signal, Signals
from corrobora.logic.rules import RuleSet
from corrobora.logic.timing import can_change
from corrobora.results import Evidence, Stance, Step, Verdict

# Two sources must each be plain about it before a claim is flagged as disputed.
_DISPUTE_CONFIDENCE = 0.8
_TIME_FOR_A_CHANGE = timedelta(days=14)
_CLOSEST_SHOWN = 2
_NAME_ALONE = 3
_WORTH_SHOWING = 0.0


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    reason: str
    confidence: float
    rule: str | None = None
    evidence: Sequence[Evidence] = ()
    calibrated: bool = True
    tool: str | None = None
    program: str | None = None
    steps: Sequence[Step] = ()


@dataclass(frozen=True)
class _Finding:
    reading: Reading
    stance: Stance
    rule: str
    confidence: float
    calibrated: bool

    @property
    def document(self) -> Document:
        return self.reading.passages[0].document


def decide(
    claim: str, as_of: date, readings: Sequence[Reading], rules: RuleSet, trusts: Callable[[Document], bool]
) -> Decision:
    findings = _by_origin(
        [_for_quoting(claim, finding) for reading in readings if (finding := _finding(reading, rules))]
    )
    supporting = [finding for finding in findings if finding.stance is Stance.SUPPORTS]
    # A sentence that looks contrary alone is explained by a reading that has it with more around it.
    explained = {passage for finding in supporting for passage in finding.reading.passages}
    refuting = [
        finding
        for finding in findings
        if finding.stance is Stance.REFUTES
        and (finding.reading.conflict or not explained >= set(finding.reading.passages))
    ]
    if not supporting or not refuting:
        return _firm(supporting or refuting) if supporting or refuting else _unverified(readings, rules)

    sides = supporting, refuting
    trusted = [side for side in sides if any(trusts(finding.document) for finding in side)]
    if len(trusted) == 1:
        return _firm(trusted[0], sides, "Outweighed by a source that you trust.")
    if can_change(claim, as_of) and (current := _current_side(sides, as_of)):
        return _firm(current, sides, f"Another source is closer to the claim's date, {as_of}.")
    plain = [side for side in sides if side[0].confidence >= _DISPUTE_CONFIDENCE]
    if len(plain) < len(sides):
        if refuting in plain or not plain:
            return _unverified(readings, rules, "The sources point both ways, and not plainly.")
        return _firm(supporting)
    same_source = supporting[0].document is refuting[0].document
    return Decision(
        Verdict.DISPUTED,
        f"{'The source contradicts itself' if same_source else 'Independent sources disagree'}. "
        + _reason(refuting[0], "One"),
        round(supporting[0].confidence * refuting[0].confidence, 3),
        f"For: {supporting[0].rule}. Against: {refuting[0].rule}.",
        _quotes([*refuting, *supporting]),
        supporting[0].calibrated and refuting[0].calibrated,
    )


def _finding(reading: Reading, rules: RuleSet) -> _Finding | None:
    firing = rules.apply(reading.signals)
    if firing is None or not rules.is_firm(firing) or reading.barrier(firing.stance):
        return None
    if not reading.debunks:
        return _Finding(reading, firing.stance, firing.rule, firing.confidence, firing.calibrated)
    if firing.stance is Stance.SUPPORTS and not reading.no_refutation:
        return _Finding(
            reading,
            Stance.REFUTES,
            "the source states this claim and denies it",
            firing.confidence,
            firing.calibrated,
        )
    return None


def _for_quoting(claim: str, finding: _Finding) -> _Finding:
    """A support's sentences, the closest to the claim first; and its headline, where that says it best."""
    if finding.stance is not Stance.SUPPORTS:
        return finding

    def overlap(passage: Passage) -> int:
        return len(terms_of(claim) & terms_of(passage.text))

    passages = sorted(finding.reading.passages, key=overlap, reverse=True)
    headline = passages[0].at(0)
    if headline.segment.kind == "heading" and overlap(headline) > max(overlap(passages[0]), _NAME_ALONE):
        passages.insert(0, headline)
    return replace(finding, reading=replace(finding.reading, passages=tuple(passages)))


def _by_origin(findings: Sequence[_Finding]) -> list[_Finding]:
    """The surest first, and of a source and its reprints only one for each stance."""
    kept: list[_Finding] = []
    for finding in sorted(findings, key=lambda finding: -finding.confidence):
        if not any(
            other.stance is finding.stance
            and same_origin(other.document.text, finding.document.text)
            and (other.document.date or date.max) >= (finding.document.date or date.min)
            for other in kept
        ):
            kept.append(finding)
    return kept


def _current_side(sides: Sequence[list[_Finding]], as_of: date) -> list[_Finding] | None:
    """The side with the latest word up to the claim's date. An undated source may be of any time."""
    ranks = []
    for side in sides:
        dates = [finding.document.date for finding in side if finding.document.date]
        if not dates:
            return None
        ranks.append(max((day <= as_of, -abs(day - as_of)) for day in dates))
    winner = ranks.index(max(ranks))
    undated_rival = any(finding.document.date is None for finding in sides[1 - winner])
    gap = abs(ranks[0][1] - ranks[1][1]) if ranks[0][0] == ranks[1][0] else timedelta.max
    # Sources written days apart more often disagree than report a change.
    least = _TIME_FOR_A_CHANGE if sides[winner][0].stance is Stance.REFUTES else timedelta(0)
    return sides[winner] if gap > least and not undated_rival else None


def _firm(side: list[_Finding], sides: Sequence[list[_Finding]] = (), overruled: str = "") -> Decision:
    best = side[0]
    others = [finding for other in sides if other is not side for finding in other]
    reason = _reason(best, "The source")
    texts = [finding.document.text for finding in side]
    origins = sum(
        not any(same_origin(text, other) for other in texts[:place]) for place, text in enumerate(texts)
    )
    if origins > 1:
        reason += f" {origins} independent sources agree."
    return Decision(
        Verdict.SUPPORTED if best.stance is Stance.SUPPORTS else Verdict.REFUTED,
        reason,
        round(best.confidence, 3),
        f"{best.rule[0].upper()}{best.rule[1:]}.",
        [*_quotes(side), *_quotes(others, overruled)],
        best.calibrated,
    )


def _reason(finding: _Finding, source: str) -> str:
    reading = finding.reading
    if has_several_sources(reading.passages):
        source = "The evidence, taken together,"
    if finding.stance is Stance.SUPPORTS:
        finding_words = "bears this out"
    elif reading.debunks:
        finding_words = "states this claim and says that it is false"
    elif reading.conflict:
        finding_words = f"gives {reading.conflict.found}, not {reading.conflict.claimed}"
    else:
        finding_words = "contradicts this"
    return " ".join((f"{source} {finding_words}.", *reading.working))


def _quotes(findings: Sequence[_Finding], note: str | None = None) -> list[Evidence]:
    stances = {passage: finding.stance for finding in findings for passage in finding.reading.passages}
    return [passage.quote(stance, note) for passage, stance in stances.items()]


def _unverified(readings: Sequence[Reading], rules: RuleSet, reason: str | None = None) -> Decision:
    confidence = round(rules.calibration[Stance.NEUTRAL].probability(closest_signals(readings)), 3)
    notes: dict[Passage, str | None] = {}
    for reading in sorted(readings, key=lambda reading: -reading.signals[Signal.RELEVANCE]):
        if reading.signals[Signal.RELEVANCE] > _WORTH_SHOWING:
            notes.setdefault(reading.passages[0], _shortfall(reading, rules))
    evidence = [passage.quote(Stance.NEUTRAL, note) for passage, note in notes.items()][:_CLOSEST_SHOWN]
    if not evidence:
        return Decision(Verdict.UNVERIFIED, reason or "Nothing was found that speaks of this.", confidence)
    reason = reason or evidence[0].note or "The closest passages do not settle this."
    return Decision(Verdict.UNVERIFIED, reason, confidence, evidence=evidence)


def closest_signals(readings: Sequence[Reading]) -> Signals:
    return max((reading.signals for reading in readings), key=lambda one: one[Signal.RELEVANCE], default={})


def _shortfall(reading: Reading, rules: RuleSet) -> str | None:
    firing = rules.apply(reading.signals)
    if firing is None:
        return reading.no_support
    leaning = "for" if (firing.stance is Stance.SUPPORTS) != reading.debunks else "against"
    return reading.barrier(firing.stance) or f"This may speak {leaning} the claim, but not surely enough."
