"""Run a function on the examples that the text states."""

from collections.abc import Sequence
from dataclasses import dataclass

from corrobora.logic.code.examples import Example
from corrobora.logic.code.programs import Program
from corrobora.logic.code.values import NOT_A_VALUE, is_same, value_of
from corrobora.tools.sandbox import Outcome, run_calls

_LONGEST_SHOWN = 300


@dataclass(frozen=True)
class Trial:
    passed: bool | None
    """None when the run settles nothing."""
    working: str


async def try_examples(program: Program, examples: Sequence[Example]) -> list[Trial]:
    outcomes = await run_calls(program.source, [one.call for one in examples]) if examples else []
    return [_trial(program, *pair) for pair in zip(examples, outcomes, strict=True)]


def _trial(program: Program, example: Example, outcome: Outcome) -> Trial:
    if outcome.shown is None:
        return Trial(None, f"The sandbox could not run {example.call}: {outcome.error}.")
    value, stated = value_of(outcome.shown), value_of(example.stated)
    if value is None and outcome.printed.strip() in (example.stated, stated):
        return Trial(True, f"{example.call} prints {example.stated}.")
    returns = f"{example.call} returns {shortened(outcome.shown)}"
    # `print` shows the string "12" without its quotation marks.
    if is_same(value, stated, rounded=True) or value == example.stated:
        return Trial(True, f"{returns}.")
    if doubt := doubt_about(program, outcome.shown, repr(stated)):
        return Trial(None, f"{returns} where the text gives {example.stated}, but {doubt}.")
    return Trial(False, f"{returns}, not {example.stated}.")


def doubt_about(program: Program, shown: str, wanted: str) -> str | None:
    """Why a value other than the wanted one does not show the function to be wrong."""
    value = value_of(shown)
    if value is NOT_A_VALUE:
        return "that is no plain value"
    if value is None:
        return "the result may be printed or stored"
    if program.uses_sets and not isinstance(value, int | float) and sorted(shown) == sorted(wanted):
        return "the order of a set is not fixed"
    return program.doubt


def shortened(shown: str) -> str:
    return shown if len(shown) <= _LONGEST_SHOWN else f"{shown[:_LONGEST_SHOWN]}…"
