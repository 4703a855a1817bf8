"""Invented, model-labelled cases on which an NLI model alone goes wrong."""

from pathlib import Path

from corrobora import Checker, ClaimRequest, Verdict
from corrobora.eval.datasets.labelled import read_labelled

CASES = read_labelled(Path(__file__).with_name("traps.jsonl"))


def test_the_traps_are_judged_rightly_and_firm_verdicts_rest_on_exact_quotes():
    with Checker() as checker:
        results = list(checker.verify_many(ClaimRequest(one.claim, one.date, one.evidence) for one in CASES))
    missed = {}
    for case, result in zip(CASES, results, strict=True):
        if result.verdict not in case.accept:
            missed[case.id] = result.verdict
        if result.verdict is not Verdict.UNVERIFIED:
            assert result.evidence and result.rule and 0 < result.confidence < 1
        for quoted in result.evidence:
            assert quoted.span is None or quoted.quote in [
                one.text[slice(*quoted.span)] for one in case.evidence
            ]
    assert len(missed) <= 2, missed
    assert Verdict.REFUTED not in missed.values()
