"""How often verdicts are right, for Corrobora and for the plain pipeline."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from corrobora.checker import Checker
from corrobora.documents import Span
from corrobora.eval.metrics import Scored, calibration_error, rate
from corrobora.eval.plain import PlainPipeline
from corrobora.eval.running import request_for
from corrobora.eval.tasks import Case, LabelledArticle, Task
from corrobora.results import ClaimResult, Verdict

_FIRM = (Verdict.SUPPORTED, Verdict.REFUTED)
_FLAGS = (Verdict.REFUTED, Verdict.DISPUTED)


@dataclass(frozen=True)
class Outcome:
    case: Case
    result: ClaimResult

    @property
    def is_right(self) -> bool:
        return self.result.verdict in self.case.accept


def run_corrobora(task: Task, checker: Checker) -> Iterator[Outcome]:
    yield from map(Outcome, task.cases, checker.verify_many(map(request_for, task.cases)))
    for article in task.articles:
        yield from _by_sentence(article, checker.check(text=article.text).claims)


def run_plain(task: Task, plain: PlainPipeline) -> Iterator[Outcome]:
    def verify(claim: str, span: Span | None = None) -> ClaimResult:
        verdict, confidence = plain.verify(claim)
        return ClaimResult(text=claim, span=span, verdict=verdict, confidence=confidence)

    if task.pool:
        plain.index(task.pool)
    for case in task.cases:
        if case.evidence is not None:
            plain.index(case.evidence)
        yield Outcome(case, verify(case.claim))
    for article in task.articles:
        claims = [verify(article.text[start:end], (start, end)) for (start, end), _ in article.sentences]
        yield from _by_sentence(article, claims)


def _by_sentence(article: LabelledArticle, claims: Sequence[ClaimResult]) -> Iterator[Outcome]:
    """A sentence is flagged when any claim in it is, and cleared when all are supported."""
    for (start, end), is_true in article.sentences:
        inside = [claim for claim in claims if claim.span and claim.span[0] < end and start < claim.span[1]]
        inside.sort(key=lambda claim: (claim.verdict not in _FLAGS, claim.verdict is Verdict.SUPPORTED))
        text = article.text[start:end]
        accept = frozenset([Verdict.SUPPORTED] if is_true else _FLAGS)
        case = Case(
            f"{article.id}@{start}", text, accept, group="true sentences" if is_true else "false sentences"
        )
        yield Outcome(case, inside[0] if inside else ClaimResult(text=text, reason="Not taken for a claim."))


def firm_scores(outcomes: Sequence[Outcome]) -> list[Scored]:
    return [(one.result.confidence or 0.0, one.is_right) for one in outcomes if one.result.verdict in _FIRM]


def figures(outcomes: Sequence[Outcome]) -> dict[str, object]:
    """For all outcomes, and then for each group."""
    firm = firm_scores(outcomes)
    true = [one.result.verdict for one in outcomes if one.case.accept == {Verdict.SUPPORTED}]
    found: dict[str, object] = {
        "right": rate(sum(one.is_right for one in outcomes), len(outcomes)),
        "firm": rate(len(firm), len(outcomes)),
        "wrong among firm": rate(sum(not right for _, right in firm), len(firm)),
        "true claims flagged": rate(sum(verdict in _FLAGS for verdict in true), len(true)),
        "calibration error": calibration_error(firm),
        "failed": sum(one.result.error is not None for one in outcomes),
    }
    for group in sorted({one.case.group for one in outcomes if one.case.group}):
        members = [one for one in outcomes if one.case.group == group]
        verdicts = [one.result.verdict for one in members]
        if group.endswith("sentences"):
            found[f"{group}: flagged"] = rate(sum(verdict in _FLAGS for verdict in verdicts), len(members))
            found[f"{group}: cleared"] = rate(verdicts.count(Verdict.SUPPORTED), len(members))
        else:
            found[f"{group}: right"] = rate(sum(one.is_right for one in members), len(members))
    return found
