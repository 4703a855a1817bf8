"""Write programs for a claim."""

from collections.abc import Sequence
from typing import Protocol

from corrobora.logic.grammar import split_facts
from corrobora.logic.programs import Operation, Program, Statement


class Planner(Protocol):
    async def plan(self, claim: str) -> Sequence[Program]:
        """None for a simple claim. Several programs vote."""


class LocalPlanner:
    async def plan(self, claim: str) -> Sequence[Program]:
        facts = [Statement(f"fact_{n}", "verify", text) for n, text in enumerate(split_facts(claim), 1)]
        if len(facts) == 1:
            return []
        return [Program(tuple(facts), Operation("and", tuple(fact.name for fact in facts)))]
