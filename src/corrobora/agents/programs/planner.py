"""Write programs for a claim."""

from collections.abc import Sequence
from typing import Protocol

from corrobora.logic.grammar import split_facts
from corrobora.logic.programs import Operation, Program, Statement
from corrobora.logic.programs.comparisons import plan_comparison
from corrobora.logic.programs.descriptions import plan_description
from corrobora.logic.programs.parser import MAX_STEPS


class Planner(Protocol):
    async def plan(self, claim: str) -> Sequence[Program]:
        """Empty for a simple claim. Several programs vote."""


class LocalPlanner:
    async def plan(self, claim: str) -> Sequence[Program]:
        if "{" in claim:  # It would be read as the place for an answer.
            return []
        return plan_comparison(claim) or plan_description(claim) or _plan_conjunction(claim)


def _plan_conjunction(claim: str) -> list[Program]:
    facts = [Statement(f"fact_{n}", "verify", text) for n, text in enumerate(split_facts(claim), 1)]
    if not 1 < len(facts) <= MAX_STEPS:
        return []
    return [Program(tuple(facts), Operation("and", tuple(fact.name for fact in facts)), by_rule=True)]
