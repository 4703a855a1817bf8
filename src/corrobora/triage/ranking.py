"""How urgent an item is, and why."""

import math
from collections.abc import Iterable, Sequence

from corrobora.results import ClaimResult, Evidence, Stance, Verdict
from corrobora.triage.items import Published, Ruling

EVIDENCE_CHANGED = "the evidence has changed since the ruling"
REPEATED = "repeated since the ruling"

# Weights chosen by judgement, not fitted: a refuted claim said once outranks any unsettled one said once.
_UNSETTLED = 0.25
_DISPUTED = 0.65
_DEBUNKED = 0.85
_LEAST_WORTH = 0.4


def priority(worthiness: float, doubt: float, repeats: int) -> float:
    """Above zero. Repeats count by their logarithm, so that one flood does not bury the rest."""
    worth = _LEAST_WORTH + (1 - _LEAST_WORTH) * worthiness
    return round(worth * doubt * (1 + math.log2(max(repeats, 1))), 5)


def doubt(check: ClaimResult | None, *, is_debunked: bool) -> float:
    """From 0 to 1: how likely it is that the claim is false."""
    verdict, confidence = (check.verdict, check.confidence or 0.0) if check else (None, 0.0)
    weights = {
        Verdict.REFUTED: max(confidence, _DISPUTED),
        Verdict.DISPUTED: _DISPUTED,
        Verdict.SUPPORTED: min(max(1 - confidence, 0.01), _UNSETTLED / 3),
    }
    return max(weights.get(verdict or Verdict.UNVERIFIED, _UNSETTLED), _DEBUNKED if is_debunked else 0)


def flag_of(ruling: Ruling | None, check: ClaimResult | None, repeats: int) -> str | None:
    if ruling is None:
        return None
    if check and check.verdict:
        if ruling.automatic is None:
            has_changed = check.verdict not in (ruling.verdict, Verdict.UNVERIFIED)
        else:
            has_changed = check.verdict != ruling.automatic or (
                _grounds(check.evidence) != _grounds(ruling.evidence)
            )
        if has_changed:
            return EVIDENCE_CHANGED
    return REPEATED if ruling.verdict is Verdict.REFUTED and repeats > ruling.repeats else None


def reasons(
    worthiness: float,
    repeats: int,
    check: ClaimResult | None,
    ruling: Ruling | None,
    flag: str | None,
    published: Sequence[Published],
) -> list[str]:
    found = [
        flag,
        ruling.summary if ruling else _automatic(check),
        *(one.summary for one in published[-2:]),
        f"made in {repeats:,} places" if repeats > 1 else None,
        f"check-worthiness {worthiness:.2f}",
    ]
    return [reason for reason in found if reason]


def _automatic(check: ClaimResult | None) -> str:
    if check is None:
        return "not checked yet"
    return {
        Verdict.REFUTED: "the evidence contradicts it",
        Verdict.DISPUTED: "sources disagree",
        Verdict.SUPPORTED: "the evidence bears it out",
        Verdict.UNVERIFIED: "nothing found settles it",
        None: f"not checked: {check.skipped}" if check.skipped else "the check failed",
    }[check.verdict]


def _grounds(evidence: Iterable[Evidence]) -> set[tuple[Stance, str]]:
    return {(one.stance, " ".join(one.quote.split())) for one in evidence if one.stance is not Stance.NEUTRAL}
