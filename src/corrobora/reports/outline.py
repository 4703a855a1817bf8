"""What a report for people says, and in which order. The formats only lay this out."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from corrobora.results import ClaimResult, Evidence, Method, Report, Source, Stance, Verdict

SIGNATURE = "Checked by Corrobora"
"""Readers know our own reports by these words, and keep them out of the evidence."""

FAILED = "failed"
NOT_CHECKED = "not checked"
_URGENCY = (Verdict.REFUTED, Verdict.DISPUTED, FAILED, NOT_CHECKED, Verdict.UNVERIFIED, Verdict.SUPPORTED)
_STANCES = {Stance.REFUTES: "Against", Stance.SUPPORTS: "For", Stance.NEUTRAL: "Related"}
_RETRIEVAL = {"words": "your sources by words", "vectors": "your sources by vectors", "web": "the web"}


@dataclass(frozen=True)
class Citation:
    name: str
    address: str | None
    """The URL or path, unless that is already the name."""
    url: str | None
    details: list[str]


@dataclass(frozen=True)
class Quote:
    label: str
    text: str
    citation: Citation
    note: str | None


@dataclass(frozen=True)
class Finding:
    outcome: str
    details: list[str]
    """Its place and confidence."""
    claim: str
    fields: list[tuple[str, str]]
    quotes: list[Quote]


@dataclass(frozen=True)
class Omission:
    line: int
    reason: str
    text: str


@dataclass(frozen=True)
class Outline:
    article: Citation
    summary: str
    findings: list[Finding]
    """The most urgent first."""
    omissions: list[Omission]
    notes: list[str]
    method: list[tuple[str, str]]


def outline(report: Report) -> Outline:
    text = report.article.text
    line_ends = [match.start() for match in re.finditer(r"\r\n?|\n", text)]

    def line_at(offset: int) -> int:
        return bisect_left(line_ends, offset) + 1

    findings = [
        _finding(claim, f"line {line_at(claim.span[0])}", text[slice(*claim.span)])
        if claim.span
        else _finding(claim)
        for claim in report.claims
    ]
    return Outline(
        article=_citation(report.article),
        summary=report.summary.text,
        findings=sorted(findings, key=lambda finding: _URGENCY.index(finding.outcome)),
        omissions=[
            Omission(line_at(skipped.span[0]), skipped.reason, text[slice(*skipped.span)])
            for skipped in report.skipped
        ],
        notes=report.notes,
        method=_method(report.method),
    )


def lone_finding(result: ClaimResult, row_id: object) -> Finding:
    return _finding(result, None if row_id is None else f"id {row_id}")


def _finding(result: ClaimResult, place: str | None = None, wording: str | None = None) -> Finding:
    reworded = wording is not None and wording.split() != result.text.split()
    fields = [
        ("Article", wording if reworded else None),
        ("Error", result.error),
        ("Why", result.reason or result.skipped),
        ("Rule", result.rule),
        *(("Step", f"{step.text} ({step.answer or step.verdict or 'open'})") for step in result.steps),
        *(("Note", note) for note in result.notes),
    ]
    evidence = sorted(result.evidence, key=lambda item: list(_STANCES).index(item.stance))
    return Finding(
        outcome=result.verdict or (NOT_CHECKED if result.skipped else FAILED),
        details=[detail for detail in (place, _confidence(result)) if detail],
        claim=result.text,
        fields=[(label, value) for label, value in fields if value],
        quotes=[_quote(item) for item in evidence],
    )


def _confidence(result: ClaimResult) -> str | None:
    if result.confidence is None:
        return None
    # A measured probability is never shown as certainty.
    return f"confidence {min(result.confidence, 0.99):.0%}{'' if result.calibrated else ' (not calibrated)'}"


def _quote(evidence: Evidence) -> Quote:
    citation = _citation(evidence.source, evidence.page)
    return Quote(_STANCES[evidence.stance], evidence.quote, citation, evidence.note)


def _citation(source: Source, page: int | None = None) -> Citation:
    address = source.url or source.path
    details = [source.date and source.date.isoformat(), page and f"page {page}"]
    return Citation(
        name=source.title or address or "untitled text",
        address=address if source.title and source.title != address else None,
        url=source.url,
        details=[detail for detail in details if detail],
    )


def _method(method: Method) -> list[tuple[str, str]]:
    searched = ", ".join(_RETRIEVAL.get(kind, kind) for kind in method.retrieval)
    return [
        ("As of", method.as_of.isoformat()),
        ("Searched", searched or "nothing"),
        ("Models", ", ".join(method.models.values()) or "none"),
        ("Version", method.version),
    ]
