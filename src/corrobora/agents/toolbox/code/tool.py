"""Make a claim of each function that a text describes, and settle it in the sandbox."""

import asyncio
from collections.abc import Sequence
from functools import lru_cache

from corrobora.agents.decide import Decision
from corrobora.agents.inquiry import Inquiry
from corrobora.agents.toolbox.code.stated import Trial, try_examples
from corrobora.agents.toolbox.code.vote import hold_vote
from corrobora.agents.toolbox.protocol import Additions, working
from corrobora.documents import Document
from corrobora.logic.code.functions import Function, find_functions
from corrobora.models.llm import LLM
from corrobora.results import Claim, Stance, Verdict

_SANDBOXES = 2
_FEWEST_VOTED = 3
_MOST_SHOWN = 5
_WORTHINESS = 0.9
# Judged, not fitted; the decisions say so.
_RUN_CONFIDENCE, _VOTE_CONFIDENCE = 0.95, 0.8

_functions = lru_cache(maxsize=16)(find_functions)


class CodeTool:
    name = "code"

    def __init__(self, llm: LLM | None) -> None:
        self._llm = llm
        self._slots = asyncio.Semaphore(_SANDBOXES)

    async def find(self, article: Document) -> Additions:
        functions = await asyncio.to_thread(self._checkable, article.text)
        claims = [
            Claim(text=self._wording(one), span=one.span, worthiness=_WORTHINESS, tool=self.name)
            for one in functions
        ]
        return Additions(claims, [one.span for one in functions])

    async def check(self, inquiry: Inquiry) -> Decision | None:
        claim, article = inquiry.claim, inquiry.screen.article
        if article is None:
            functions = self._checkable(claim.text)
        else:
            functions = self._checkable(article.text) if claim.tool else []
            functions = [
                one for one in functions if (one.span, self._wording(one)) == (claim.span, claim.text)
            ]
        decisions = [await self.decide(function) for function in functions]
        worst_first = Verdict.REFUTED, Verdict.UNVERIFIED, Verdict.SUPPORTED
        return min(decisions, key=lambda decision: worst_first.index(decision.verdict), default=None)

    async def decide(self, function: Function) -> Decision:
        async with self._slots:
            stated = await try_examples(function.program, function.examples)
        if any(trial.passed is False for trial in stated):
            return _decision(
                Verdict.REFUTED, stated, "a stated example gives another result", _RUN_CONFIDENCE
            )
        if any(trial.passed is None for trial in stated):
            return _decision(
                Verdict.UNVERIFIED, stated, "a stated example could not be judged", _RUN_CONFIDENCE
            )
        if not (self._llm and function.description):
            return _decision(
                Verdict.SUPPORTED, stated, "every stated example gives its result", _RUN_CONFIDENCE
            )
        voted = await hold_vote(function, self._llm)
        if any(trial.passed is False for trial in voted):
            return _decision(
                Verdict.REFUTED, voted, "other solutions all give another result", _VOTE_CONFIDENCE
            )
        if len(voted) >= _FEWEST_VOTED and all(trial.passed for trial in voted):
            trials = [*stated, *voted]
            return _decision(
                Verdict.SUPPORTED, trials, "other solutions give the same results", _VOTE_CONFIDENCE
            )
        voted.append(Trial(None, "The LLM gave too few inputs that could be used."))
        return _decision(Verdict.UNVERIFIED, voted, "the vote of other solutions is open", _VOTE_CONFIDENCE)

    async def aclose(self) -> None:
        """Each run closes its own sandbox."""

    def _checkable(self, text: str) -> list[Function]:
        return [one for one in _functions(text) if one.examples or (self._llm and one.description)]

    def _wording(self, function: Function) -> str:
        if self._llm and function.description:
            return f"The function {function.name} does what its description says."
        return f"The function {function.name} gives the results that its examples state."


def _decision(verdict: Verdict, trials: Sequence[Trial], rule: str, confidence: float) -> Decision:
    passed, stance = {
        Verdict.SUPPORTED: (True, Stance.SUPPORTS),
        Verdict.REFUTED: (False, Stance.REFUTES),
    }.get(verdict, (None, Stance.NEUTRAL))
    shown = [trial.working for trial in trials if trial.passed is passed]
    reason = f"It gave the expected result in {len(shown)} of {len(trials)} calls." if passed else shown[0]
    evidence = [working(text, stance, "Run in the sandbox") for text in shown[:_MOST_SHOWN]]
    return Decision(verdict, reason, confidence, rule, evidence, calibrated=False)
