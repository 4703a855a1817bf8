"""Let an LLM write programs. One that does not say what the claim says is dropped."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from corrobora.agents.llm.faithful import adds_nothing, entails, keeps_all
from corrobora.agents.programs import Planner
from corrobora.budget import note
from corrobora.errors import CheckError
from corrobora.logic.grammar.clauses import mid_sentence
from corrobora.logic.programs import Expression, InvalidProgramError, Operation, Program, parse
from corrobora.models import Models
from corrobora.models.llm import LLM
from corrobora.prompts.plan import PLAN, ComplexClaim
from corrobora.requests import MAX_CLAIM_CHARACTERS

_JOINS_FACTS = re.compile(
    r"\b(?:and|or|but|who|whose|whom|which|that|where|than)\b|\bthe \w+ (?:of|by)\b", re.I
)
_ASKS_FOR = re.compile(r"(?:who|what) (?:is|was|are|were) (.+?)\??", re.I)


@dataclass(frozen=True)
class LLMPlanner:
    llm: LLM
    local: Planner
    models: Models

    async def plan(self, claim: str) -> Sequence[Program]:
        local, wanted = await self.local.plan(claim), self.llm.settings.programs
        if not wanted or not (local or _JOINS_FACTS.search(claim)):
            return local
        try:
            texts = (await self.llm.ask(PLAN, ComplexClaim(claim=claim, programs=wanted))).programs
        except CheckError as error:
            note(f"Some programs were written without the LLM. {error}")
            return local
        return [program for text in texts[:wanted] if (program := await self._checked(text, claim))] or local

    async def _checked(self, text: str, claim: str) -> Program | None:
        """With each question's description put back in its place, the program must equal the claim."""
        try:
            program = parse(text)
        except InvalidProgramError:
            return None
        facts, prediction = _facts(program), program.prediction
        if len(program.statements) == 1 or facts is None:
            return None
        is_conjunction = isinstance(prediction, Operation) and prediction.operator == "and"
        operands = (
            prediction.operands if isinstance(prediction, Operation) and is_conjunction else [prediction]
        )
        parts = [f"{_in_words(operand, facts)}." for operand in operands]
        parts = [part[0].upper() + part[1:] for part in parts]
        is_faithful = (
            ("or" not in str(prediction).split() or "or" in claim.lower().split())
            and all(adds_nothing(fact, claim) for fact in facts.values())
            and keeps_all(parts, claim)
            and await entails([*((claim, part) for part in parts), (" ".join(parts), claim)], self.models)
        )
        return program if is_faithful else None


def _facts(program: Program) -> dict[str, str] | None:
    """What each Verify step says. None when a question is of a form that describes nothing."""
    descriptions: dict[str, str] = {}
    facts = {}
    for statement in program.statements:
        text = statement.filled(descriptions)
        if statement.kind == "verify":
            facts[statement.name] = text.rstrip(". ") or text
        elif asked := _ASKS_FOR.fullmatch(text):
            descriptions[statement.name] = asked[1]
        else:
            return None
        # Each step may double the last one's length.
        if len(text) > MAX_CLAIM_CHARACTERS:
            return None
    return facts


def _in_words(expression: Expression, facts: dict[str, str]) -> str:
    if isinstance(expression, str):
        return facts[expression]
    first, *others = (_in_words(operand, facts) for operand in expression.operands)
    if expression.operator == "not":
        return f"it is not true that {mid_sentence(first)}"
    return f" {expression.operator} ".join([first, *map(mid_sentence, others)])
