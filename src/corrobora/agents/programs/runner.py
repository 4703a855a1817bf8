"""Carry out programs. A step that several of them share is made once."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from corrobora.agents.aboutness import is_about
from corrobora.agents.decide import Decision
from corrobora.agents.inquiry import Inquiry
from corrobora.agents.passages import Retrieved
from corrobora.agents.programs.outcomes import Answer, Outcome, unknown
from corrobora.agents.programs.questions import answer_question
from corrobora.agents.programs.verdicts import conclude, vote
from corrobora.logic.programs import Program, Statement
from corrobora.logic.programs.ordering import in_order, is_ordering
from corrobora.results import Verdict


@dataclass
class Runner:
    inquiry: Inquiry
    check: Callable[[Inquiry], Awaitable[Decision]]
    """The check of a simple claim."""
    _decisions: dict[str, Decision] = field(default_factory=dict)
    _answers: dict[str, Answer] = field(default_factory=dict)

    async def run(self, programs: Sequence[Program]) -> Decision:
        return vote([await conclude(self.inquiry, one, await self._outcomes(one)) for one in programs])

    async def _outcomes(self, program: Program) -> dict[str, Outcome]:
        outcomes: dict[str, Outcome] = {}
        answers: dict[str, str] = {}
        for statement in program.statements:
            answer = await self._step(statement, answers)
            outcomes[statement.name] = Outcome(statement, statement.filled(answers), answer)
            if answer.text:
                answers[statement.name] = answer.text
        return outcomes

    async def _step(self, statement: Statement, answers: Mapping[str, str]) -> Answer:
        if any(name not in answers for name in statement.needs):
            return unknown("An earlier question has no answer.")
        text = statement.filled(answers)
        if statement.kind == "question":
            return await self._ask(text)
        if is_ordering(statement.template):
            return _compared(text)
        return Answer(await self._verify(text))

    async def _ask(self, question: str) -> Answer:
        if question not in self._answers:
            part = self.inquiry.part(question)
            self._answers[question] = await answer_question(part, self._verify)
            self.inquiry.queries += part.queries
        return self._answers[question]

    async def _verify(self, text: str) -> Decision:
        if text not in self._decisions:
            part = self.inquiry.part(text)
            self._decisions[text] = await self.check(part)
            self.inquiry.queries += part.queries
        return self._decisions[text]


def about_the_subject(step: str, found: Retrieved) -> Retrieved:
    """A step says one thing of one subject, so a closer match about another must not take the lead."""
    named = [passage for passage in found.passages if is_about(step, (passage,))]
    return replace(found, passages=named) if named else found


def _compared(text: str) -> Answer:
    holds = in_order(text)
    if holds is None:
        return unknown("The two figures cannot be put in order.")
    verdict = Verdict.SUPPORTED if holds else Verdict.REFUTED
    return Answer(Decision(verdict, "The two figures were compared in code.", 1.0))
