"""Run the cases, each in new processes with a home folder of its own."""

import json
import re
import shlex
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from corrobora.errors import CheckError
from corrobora.eval.datasets import Data
from corrobora.eval.jobs_models import build_tiny_models
from corrobora.eval.scale.cases import CASES, PREAMBLE, Case
from corrobora.eval.scale.inputs import Inputs, Texts
from corrobora.eval.scale.processes import Timed, run_timed
from corrobora.eval.scale.web import slow_web
from corrobora.progress import Progress, ProgressHook, ignore_progress
from corrobora.settings import ModelSettings, Settings

_VOCABULARY = 20_000
_TIMER = """
import sys, time
scope, marks = {}, [time.perf_counter()]
for code in sys.argv[1:]:
    exec(code, scope)
    marks.append(time.perf_counter())
print([after - before for before, after in zip(marks, marks[1:])], flush=True)
"""
_Figures = dict[str, float]


def measure_scale(
    data: Path,
    settings: Settings,
    size: int = 100,
    cases: Mapping[str, Case] = CASES,
    progress: ProgressHook = ignore_progress,
) -> dict[str, object]:
    """`size` is a percentage of the full sizes, where each command runs once.

    At a tenth of that, the command and its Python call each run twice: cold, with nothing stored and
    nothing loaded, and then warm.
    """
    texts, figures = Texts(Data(data)), dict[str, object]()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        tiny = _tiny_models(folder / "models", texts)
        small, large = (
            Inputs(texts, folder / "small", size / 1000),
            Inputs(texts, folder / "large", size / 100),
        )
        for done, (name, case) in enumerate(cases.items()):
            progress(Progress(f"Timing {name}", done, len(cases)))
            models = settings.models if case.has_real_models else tiny
            try:
                figures[name] = _measure(_Trial(case, small, models), _Trial(case, large, models))
            except CheckError as error:
                figures[name] = f"Failed. {error}"
    return figures


def _measure(small: "_Trial", large: "_Trial") -> dict[str, object]:
    names = [step.name for step in small.case.steps]
    if not small.case.grows:
        return dict(zip(names, small.every_way(), strict=True))
    return {
        name: {"a tenth": tenth, "whole": whole}
        for name, tenth, whole in zip(names, small.every_way(), large.once(), strict=True)
    }


@dataclass(frozen=True)
class _Trial:
    case: Case
    inputs: Inputs
    models: ModelSettings

    def once(self) -> list[_Figures]:
        with self._fresh_start() as (variables, waits):
            runs = self._commands(variables)
        waiting = {"seconds of waiting, summed": round(sum(waits), 1)} if self.case.web_delay else {}
        return [_of_command(run) | waiting for run in runs]

    def every_way(self) -> list[_Figures]:
        with self._fresh_start() as (variables, _):
            cold, warm = self._commands(variables), self._commands(variables)
        first, *rest = calls = [step.python for step in self.case.steps]
        with self._fresh_start() as (variables, _):
            python = run_timed(["-c", _TIMER, PREAMBLE + first, *rest, *calls], self.inputs.folder, variables)
        seconds = json.loads(python.first_line)
        return [
            _of_command(cold[at])
            | {
                "command, warm: seconds": round(warm[at].seconds, 2),
                "Python, cold: seconds": round(seconds[at], 2),
                "Python, warm: seconds": round(seconds[len(calls) + at], 2),
                "Python: peak MB": round(python.megabytes),
            }
            for at in range(len(calls))
        ]

    def _commands(self, variables: Mapping[str, str]) -> list[Timed]:
        runs: list[Timed] = []
        for step in self.case.steps:
            words = [runs[0].first_line if word == "{first}" else word for word in shlex.split(step.command)]
            runs.append(run_timed(["-m", "corrobora", *words], self.inputs.folder, variables))
        return runs

    @contextmanager
    def _fresh_start(self) -> Iterator[tuple[dict[str, str], list[float]]]:
        """The variables for a run, and how long its web keeps each request waiting."""
        case, delay = self.case, self.case.web_delay
        self.inputs.provide(" ".join([case.sources, *(step.command for step in case.steps)]))
        server = nullcontext() if delay is None else slow_web(list(self.inputs.passages(200)), delay)
        with tempfile.TemporaryDirectory() as home, server as web:
            values = {"models": self.models.model_dump(), "max_claims": case.max_claims, "web": bool(web)}
            values |= {"search": web.settings} if web else {"sources": [case.sources]}
            variables = {f"CORROBORA_{name.upper()}": json.dumps(value) for name, value in values.items()}
            yield variables | {"CORROBORA_HOME": home}, web.waits if web else []


def _of_command(run: Timed) -> _Figures:
    return {
        "command, cold: seconds": round(run.seconds, 2),
        "command, cold: CPU seconds": round(run.cpu_seconds, 2),
        "command: peak MB": round(run.megabytes),
    }


def _tiny_models(folder: Path, texts: Texts) -> ModelSettings:
    words = Counter(word for text in texts.paragraphs for word in re.findall(r"\w+|\S", text.lower()))
    models = build_tiny_models(folder, [word for word, _ in words.most_common(_VOCABULARY)])
    embedder = Path(shutil.copytree(models.reranker, folder / "embedder"))
    (embedder / "pooling").mkdir()
    for name, content in {
        "modules.json": [{"type": "Transformer", "path": ""}, {"type": "Pooling", "path": "pooling"}],
        "sentence_bert_config.json": {"max_seq_length": 256},
        "pooling/config.json": {"pooling_mode_mean_tokens": True},
    }.items():
        (embedder / name).write_text(json.dumps(content))
    return models.model_copy(update={"embedder": str(embedder)})
