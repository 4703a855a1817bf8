import pytest

from corrobora import Verdict
from corrobora.agents.decide import Decision
from corrobora.agents.programs.verdicts import vote

FOR, AGAINST, OPEN = Verdict.SUPPORTED, Verdict.REFUTED, Verdict.UNVERIFIED


@pytest.mark.parametrize(
    ("verdicts", "winner", "confidence"),
    [([FOR, OPEN, OPEN], FOR, 0.9), ([AGAINST, FOR, AGAINST], AGAINST, 0.6), ([FOR, AGAINST], OPEN, 0.9)],
)
def test_open_programs_abstain_dissent_lowers_confidence_and_a_tie_settles_nothing(
    verdicts, winner, confidence
):
    decision = vote([Decision(verdict, "", 0.9) for verdict in verdicts])
    assert (decision.verdict, decision.confidence) == (winner, confidence)
