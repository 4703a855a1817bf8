"""FacTool's check of code: generated inputs, and a vote of solutions written without sight of it.

Stricter than FacTool's: a crash is no verdict, and one solution on the function's side saves it.
"""

import ast
import asyncio
from collections.abc import Sequence

from corrobora.agents.toolbox.code.stated import Trial, doubt_about, shortened, try_examples
from corrobora.logic.code.functions import Function
from corrobora.logic.code.programs import Program
from corrobora.logic.code.values import NOT_A_VALUE, is_same, literal_call, value_of
from corrobora.models.llm import LLM
from corrobora.prompts.code import CODE_INPUTS, CODE_SOLUTION, Approach, Task
from corrobora.tools.sandbox import LimitError, Outcome, run_calls

# One prompt asked three times would give three copies of one mistake.
_APPROACHES = (
    "Follow the description word for word, by brute force if need be.",
    "Write it as an experienced Python programmer would, with the built-in functions.",
    "Think first of the edge cases, then use plain loops and conditions.",
)
_MOST_CALLS = 12
_QUORUM = 2


async def hold_vote(function: Function, llm: LLM) -> list[Trial]:
    task = Task(signature=function.signature, description=function.description or "")
    inputs, solutions = await asyncio.gather(
        llm.ask(CODE_INPUTS, task),
        asyncio.gather(
            *(llm.ask(CODE_SOLUTION, Approach(**dict(task), approach=one)) for one in _APPROACHES)
        ),
    )
    parsed = (literal_call(call, function.name) for call in inputs.calls[:_MOST_CALLS])
    calls = list(dict.fromkeys(ast.unparse(call) for call in parsed if call))
    ours = await run_calls(function.program.source, calls)
    theirs = [await _answers(solution.code, function, calls) for solution in solutions]
    return [
        _count(function.program, call, outcome, [answers[place] for answers in theirs if answers])
        for place, (call, outcome) in enumerate(zip(calls, ours, strict=True))
    ]


async def _answers(code: str, function: Function, calls: Sequence[str]) -> list[Outcome]:
    """None at all from a solution that overruns or fails a stated example."""
    try:
        trials = await try_examples(Program(code, None, uses_sets=False), function.examples)
        return await run_calls(code, calls) if all(trial.passed for trial in trials) else []
    except LimitError:
        return []


def _count(program: Program, call: str, ours: Outcome, theirs: Sequence[Outcome]) -> Trial:
    if ours.shown is None:
        return Trial(None, f"The sandbox could not run {call}: {ours.error}.")
    votes = [one.shown for one in theirs if one.shown is not None and value_of(one.shown) is not NOT_A_VALUE]
    returns = f"{call} returns {shortened(ours.shown)}"
    agreeing = sum(is_same(value_of(ours.shown), value_of(vote)) for vote in votes)
    if agreeing >= _QUORUM:
        return Trial(True, f"{returns}, as {agreeing} of {len(votes)} solutions by the LLM do.")
    is_unanimous = len(votes) >= _QUORUM and all(is_same(value_of(one), value_of(votes[0])) for one in votes)
    if agreeing or not is_unanimous:
        return Trial(None, f"{returns}, and the LLM's solutions do not agree on it.")
    working = f"{returns}, but all {len(votes)} solutions by the LLM return {shortened(votes[0])}"
    doubt = doubt_about(program, ours.shown, votes[0])
    return Trial(None, f"{working}; however, {doubt}.") if doubt else Trial(False, f"{working}.")
