"""What came of one step."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from corrobora.agents.decide import Decision
from corrobora.logic.programs import Statement
from corrobora.results import Step, Verdict

Verify = Callable[[str], Awaitable[Decision]]
"""Checks one simple statement, with searches of its own."""


@dataclass(frozen=True)
class Answer:
    decision: Decision
    """For a question, the check of `stated`."""
    text: str | None = None
    stated: str = ""
    """The question and its answer as one statement."""
    is_sole: bool = True
    """False when the sources have other answers too."""


@dataclass(frozen=True)
class Outcome:
    statement: Statement
    text: str
    answer: Answer

    @property
    def decision(self) -> Decision:
        return self.answer.decision

    @property
    def value(self) -> bool | None:
        return {Verdict.SUPPORTED: True, Verdict.REFUTED: False}.get(self.decision.verdict)

    @property
    def step(self) -> Step:
        return Step(
            name=self.statement.name,
            kind=self.statement.kind,
            text=self.text,
            answer=self.answer.text,
            verdict=self.decision.verdict if self.statement.kind == "verify" else None,
            evidence=list(self.decision.evidence),
        )


def unknown(reason: str) -> Answer:
    """For a step that is open by its form, with no finding that could be wrong."""
    return Answer(Decision(Verdict.UNVERIFIED, reason, 1.0))
