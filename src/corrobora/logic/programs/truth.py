"""Kleene's logic of true, false and unknown, with the steps on which an outcome rests."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from corrobora.logic.programs.language import Expression


@dataclass(frozen=True)
class Truth:
    value: bool | None
    """None is unknown."""
    confidence: Mapping[str, float]
    """Of each step that it rests on. A step that is used twice counts once."""

    @property
    def probability(self) -> float:
        """That all those steps are right, if they err independently."""
        return math.prod(self.confidence.values())


def evaluate(expression: Expression, facts: Mapping[str, Truth]) -> Truth:
    if isinstance(expression, str):
        return facts[expression]
    operands = [evaluate(operand, facts) for operand in expression.operands]
    if expression.operator == "not":
        (inner,) = operands
        return Truth(None if inner.value is None else not inner.value, inner.confidence)
    decisive = expression.operator == "or"
    if deciding := [operand for operand in operands if operand.value is decisive]:
        return max(deciding, key=lambda operand: operand.probability)
    unknown = [operand for operand in operands if operand.value is None]
    steps = {name: sure for operand in unknown or operands for name, sure in operand.confidence.items()}
    return Truth(None if unknown else not decisive, steps)
