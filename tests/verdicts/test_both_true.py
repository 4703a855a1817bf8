"""Sources that differ from a claim and can be true beside it."""

import pytest

from corrobora import Checker


@pytest.mark.parametrize(
    ("claim", "compatible", "reason", "contrary"),
    [
        (
            "The film earned $300 million.",
            "The film earned $45 million in its opening weekend.",
            "only a part",
            "The film earned $45 million at the box office.",
        ),
        (
            "The Orla dam opened in 2014.",
            "The Orla dam reopened in 2021 after repairs.",
            "not the first time",
            "The Orla dam opened in 2021.",
        ),
    ],
)
def test_a_part_or_a_repeat_does_not_refute(claim, compatible, reason, contrary):
    with Checker() as checker:
        result = checker.verify(claim, evidence=[compatible])
        assert (result.verdict, reason in result.reason) == ("unverified", True)
        assert checker.verify(claim, evidence=[contrary]).verdict == "refuted"


@pytest.mark.parametrize(
    ("claim", "source", "verdict"),
    [
        ("The storm killed 40 people in Selm.", "The storm killed 12 people in Selm.", "refuted"),
        ("The film earned $30 million.", "The film earned $45 million in its opening weekend.", "refuted"),
        ("The Orla dam reopened in 2019.", "The Orla dam reopened in 2021 after repairs.", "refuted"),
        ("Ida Krane played for Holm United.", "Ida Krane played for Selm City.", "unverified"),
        ("Ida Krane plays for Holm United.", "Ida Krane plays for Selm City.", "refuted"),
    ],
)
def test_what_cannot_be_true_beside_the_claim_still_refutes(claim, source, verdict):
    with Checker() as checker:
        assert checker.verify(claim, evidence=[source]).verdict == verdict
