"""Measure the code tool on FacTool's code set: ChatGPT's answers to HumanEval tasks.

FacTool took the examples out of the tasks. They are put back from `humaneval/HumanEval.jsonl.gz`,
which OpenAI publishes, when the data folder has it.
"""

import asyncio
import gzip
import json
from collections import Counter
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from corrobora.agents.toolbox.code import CodeTool
from corrobora.errors import CheckError
from corrobora.eval.arithmetic import false_class_f1
from corrobora.eval.datasets.rows import Data, Row
from corrobora.eval.metrics import rate
from corrobora.eval.tasks import Split
from corrobora.logic.code.functions import find_functions
from corrobora.results import Verdict
from corrobora.settings import Settings
from corrobora.tools.sandbox import run_calls

_NO_EXAMPLE = "no example found"


@dataclass(frozen=True)
class _Result:
    name: str
    is_right: bool
    loads: bool
    verdict: str
    reason: str = ""


def measure_code(data: Path, size: int, settings: Settings, split: Split = "report") -> dict[str, object]:
    """From stated examples alone. No LLM takes part, so the settings change nothing."""
    rows = Data(data, split).rows("factool/code_{}.jsonl")[:size]
    original = data / "humaneval" / "HumanEval.jsonl.gz"
    measured: dict[str, object] = {"as FacTool released it": _summary(asyncio.run(_judge_all(rows)))}
    if original.exists():
        tasks = [json.loads(line) for line in gzip.decompress(original.read_bytes()).splitlines()]
        restored = [row | {"prompt": _with_examples(row, tasks)} for row in rows]
        measured["with HumanEval's examples"] = _summary(asyncio.run(_judge_all(restored)))
    return measured


def _with_examples(row: Row, tasks: list[Row]) -> str:
    namesakes: list[str] = [task["prompt"] for task in tasks if task["entry_point"] == row["entry_point"]]
    return max(
        namesakes, key=lambda one: SequenceMatcher(None, one, row["prompt"]).ratio(), default=row["prompt"]
    )


async def _judge_all(rows: list[Row]) -> list[_Result]:
    tool = CodeTool(None)
    return [await _judge(row, tool) for row in rows]


async def _judge(row: Row, tool: CodeTool) -> _Result:
    name, label = row["entry_point"], row["label"]
    text = "\n\n".join(
        one if "```" in one else f"```python\n{one}\n```" for one in (row["prompt"], row["response"])
    )
    function = next((one for one in find_functions(text) if one.name == name), None)
    if function is None:
        return _Result(name, label, False, "no function found")
    try:
        (loaded,) = await run_calls(function.program.source, ["None"])
        if not function.examples:
            return _Result(name, label, not loaded.error, _NO_EXAMPLE)
        decision = await tool.decide(function)
    except CheckError as error:
        return _Result(name, label, True, "failed", str(error))
    return _Result(name, label, not loaded.error, decision.verdict.value, decision.reason)


def _summary(results: list[_Result]) -> dict[str, object]:
    tried = [one for one in results if one.verdict != _NO_EXAMPLE]
    firm = [one for one in results if one.verdict in (Verdict.SUPPORTED, Verdict.REFUTED)]
    outcomes = [(one.verdict == Verdict.REFUTED, not one.is_right) for one in results]
    return {
        "verdicts": dict(Counter(one.verdict for one in results)),
        "loads in the sandbox": rate(sum(one.loads for one in results), len(results)),
        "settled, of those with examples": rate(len(firm), len(tried)),
        "right, of those settled": rate(
            sum((one.verdict == Verdict.SUPPORTED) == one.is_right for one in firm), len(firm)
        ),
        "flagged exactly when labelled false": rate(sum(a == b for a, b in outcomes), len(outcomes)),
        "F1 of the false class": false_class_f1(outcomes),
        "refuted but labelled right": [
            one.reason for one in firm if one.verdict == Verdict.REFUTED and one.is_right
        ],
        "not settled": [f"{one.name}: {one.reason or one.verdict}" for one in tried if one not in firm],
    }
