"""Settle a claim's figures in code, and reword it so that a language model need only judge the rest."""

from dataclasses import dataclass
from datetime import date

from corrobora.logic.figures.amounts import check_amounts
from corrobora.logic.figures.comparison import check_comparison
from corrobora.logic.figures.dates import check_dates
from corrobora.logic.figures.findings import Conflict, Edit, Finding, Rival, reword
from corrobora.logic.figures.reading import read

_MOST_CONFLICTS = 3
_LIKELY = 1.5  # about half the words in common


@dataclass(frozen=True)
class FigureCheck:
    agreed: str  # the claim, with the figures that are borne out spelled as the evidence spells them
    matched: tuple[str, ...]  # the claim's figures and dates that the evidence bears out
    missing: tuple[str, ...]  # those that it does not: conflicting, too vague or absent
    conflicts: tuple[Conflict, ...]  # likeliest first; candidates until a restatement is found entailed
    other_period: bool  # the evidence speaks only of other times, so it cannot refute
    working: tuple[str, ...]  # what was computed from the evidence, in plain sentences


def check_figures(
    claim: str, evidence: str, *, claim_date: date | None, evidence_date: date | None
) -> FigureCheck:
    """Compare a claim with a few sentences of evidence. Each date is that of its own text."""
    ours, theirs = read(claim, claim_date), read(evidence, evidence_date)
    dates, other_period = check_dates(ours, theirs)
    findings = [*check_amounts(ours, theirs), *dates, *check_comparison(ours, theirs)]
    respellings = [edit for finding in findings for edit in finding.edits]
    rivals = [] if other_period else [(finding, rival) for finding in findings for rival in finding.rivals]
    rivals.sort(key=lambda pair: -pair[1].likelihood)
    conflicts: dict[str, Conflict] = {}
    working = [finding.working for finding in findings]
    for finding, rival in rivals:
        restated = reword(claim, [*rival.edits, *respellings, *_other_corrections(finding, rival, rivals)])
        if restated != claim and restated not in conflicts and len(conflicts) < _MOST_CONFLICTS:
            conflicts[restated] = Conflict(finding.claimed, rival.found, restated)
            working.append(rival.working)
    return FigureCheck(
        agreed=reword(claim, respellings),
        matched=tuple(finding.claimed for finding in findings if finding.borne_out),
        missing=tuple(finding.claimed for finding in findings if finding.borne_out is False),
        conflicts=tuple(conflicts.values()),
        other_period=other_period,
        working=tuple(dict.fromkeys(filter(None, working))),
    )


def _other_corrections(finding: Finding, rival: Rival, rivals: list[tuple[Finding, Rival]]) -> list[Edit]:
    """A restatement can be entailed only if the claim's other wrong figures are put right too."""
    corrected, used = [finding], {rival.found}
    edits: list[Edit] = []
    for other, candidate in rivals:
        if (
            other.borne_out is False
            and candidate.likelihood >= _LIKELY
            and other not in corrected
            and candidate.found not in used
        ):
            corrected.append(other)
            used.add(candidate.found)
            edits += candidate.edits
    return edits
