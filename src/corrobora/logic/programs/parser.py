"""Read a program's text. It is never run as Python."""

import re
from collections import deque
from collections.abc import Collection
from typing import Literal

from corrobora.errors import CorroboraError
from corrobora.logic.programs.language import Expression, Operation, Program, Statement

MAX_CHARACTERS = 20_000
MAX_STEPS = 12
MAX_NESTING = 16

_COMMENT = r"\s*(?:#.*)?"
_IGNORED = re.compile(rf"(?:```\w*|def \w+\(\):)?{_COMMENT}")
_STEP = re.compile(
    rf"""([A-Za-z_]\w*)\s*=\s*(Question|Verify)\(\s*f?("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')\s*\){_COMMENT}"""
)
_PREDICTION = re.compile(rf"label\s*=\s*Predict\(([^#]*)\){_COMMENT}")
_RESERVED = {"and", "or", "not", "label"}


class InvalidProgramError(CorroboraError):
    """The text is no program. Whoever planned it abstains."""


def parse(text: str) -> Program:
    """Blank lines, comments, code fences and a `def program():` line are passed over."""
    if len(text) > MAX_CHARACTERS:
        raise InvalidProgramError(f"A program has at most {MAX_CHARACTERS:,} characters.")
    lines = [line for line in map(str.strip, text.split("\n")) if not _IGNORED.fullmatch(line)]
    if not lines or not (prediction := _PREDICTION.fullmatch(lines.pop())):
        raise InvalidProgramError("A program ends with: label = Predict(...)")
    if len(lines) > MAX_STEPS:
        raise InvalidProgramError(f"A program has at most {MAX_STEPS} steps.")
    statements: dict[str, Statement] = {}
    for line in lines:
        statement = _statement(line, statements)
        statements[statement.name] = statement
    facts = [name for name, statement in statements.items() if statement.kind == "verify"]
    tokens = deque(re.findall(r"\w+|\S", prediction[1]))
    expression = _joined("or", tokens, facts, 0)
    if tokens:
        raise InvalidProgramError(f"Predict has {tokens[0]!r} where `and` or `or` should be.")
    return Program(tuple(statements.values()), expression)


def _statement(line: str, earlier: dict[str, Statement]) -> Statement:
    if not (match := _STEP.fullmatch(line)):
        raise InvalidProgramError(f'A step is name = Question("...") or name = Verify("..."): {line[:80]!r}')
    name, function, quoted = match.groups()
    template = " ".join(re.sub(r"""\\(["'\\])""", r"\1", quoted[1:-1]).split())
    statement = Statement(name, "question" if function == "Question" else "verify", template)
    if name in earlier or name in _RESERVED:
        raise InvalidProgramError(f"The name {name} is taken.")
    if not template:
        raise InvalidProgramError(f"The step {name} is empty.")
    for needed in statement.needs:
        if needed not in earlier or earlier[needed].kind != "question":
            raise InvalidProgramError(f"The step {name} uses {needed}, which is no earlier Question.")
    return statement


def _joined(
    operator: Literal["or", "and"], tokens: deque[str], facts: Collection[str], depth: int
) -> Expression:
    operands = []
    while True:
        operands.append(
            _joined("and", tokens, facts, depth) if operator == "or" else _operand(tokens, facts, depth)
        )
        if not tokens or tokens[0] != operator:
            return Operation(operator, tuple(operands)) if len(operands) > 1 else operands[0]
        tokens.popleft()


def _operand(tokens: deque[str], facts: Collection[str], depth: int) -> Expression:
    if depth > MAX_NESTING:
        raise InvalidProgramError(f"Predict is nested more than {MAX_NESTING} deep.")
    token = tokens.popleft() if tokens else ""
    if token == "not":
        return Operation("not", (_operand(tokens, facts, depth + 1),))
    if token == "(":
        inner = _joined("or", tokens, facts, depth + 1)
        if not tokens or tokens.popleft() != ")":
            raise InvalidProgramError("A bracket in Predict is not closed.")
        return inner
    if token not in facts:
        raise InvalidProgramError(f"Predict has {token!r} where the name of a Verify step should be.")
    return token
