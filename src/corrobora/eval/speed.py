"""Time and memory, side by side with the plain pipeline in one run."""

import json
import os
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter
from unittest.mock import patch

import numpy as np
import torch
from tokenizers import Tokenizer

from corrobora.documents import Document
from corrobora.eval.datasets import TASKS, Data
from corrobora.eval.metrics import rate
from corrobora.eval.plain import PlainPipeline
from corrobora.eval.running import checker_for, request_for, write_pool
from corrobora.eval.scale.processes import run_timed
from corrobora.eval.tasks import Task
from corrobora.models import Models
from corrobora.models.device import choose_placement
from corrobora.models.hub import model_folder
from corrobora.models.int8 import Int8Linear
from corrobora.models.linear import Linear
from corrobora.progress import ignore_progress
from corrobora.settings import Settings

_TIMED_CLAIMS = 25
_TENFOLD = 10
_INDEXED_PART = 20
_TIMED_PAIRS = 64
_SIDE = 1024
# Older processors are imitated by keeping torch from the newer instructions. The plain pipeline keeps them.
_PROCESSORS = {
    "this processor": {},
    "without bfloat16 or AVX-512": {"ONEDNN_MAX_CPU_ISA": "AVX2_VNNI", "ATEN_CPU_CAPABILITY": "avx2"},
    "with AVX2 only": {"ONEDNN_MAX_CPU_ISA": "AVX2", "ATEN_CPU_CAPABILITY": "avx2"},
}


def measure_speed(data: Path, size: int, settings: Settings) -> dict[str, object]:
    """Each further claim on FM2 open, after a first one has loaded the models and built the index."""
    task = TASKS["fm2-open"](Data(data)).sample(min(size, _TIMED_CLAIMS) + 1)
    first, *cases = task.cases
    seconds = {}
    for name, variables in _PROCESSORS.items():
        with patch.dict(os.environ, variables), ProcessPoolExecutor(1, get_context("spawn")) as process:
            seconds[name] = process.submit(_further_claims, task, settings).result()
    plain = PlainPipeline(settings.models)
    plain.index(task.pool)
    plain.verify(first.claim)
    usual = _timed(lambda: [plain.verify(case.claim) for case in cases])
    return {
        "claims": len(cases),
        "plain: seconds a claim": round(usual / len(cases), 3),
        **{
            name: {
                "seconds a claim": round(taken / len(cases), 3),
                "times as fast": round(usual / taken, 1),
            }
            for name, taken in seconds.items()
        },
    }


def _further_claims(task: Task, settings: Settings) -> float:
    first, *cases = task.cases
    with checker_for(task, settings, remember=False) as checker:
        checker.verify(first.claim)
        return _timed(lambda: list(checker.verify_many(map(request_for, cases))))


def measure_start(data: Path, settings: Settings) -> dict[str, object]:
    """From a new archive of a million words to the first verdict, as a command; and ten times that."""
    task = TASKS["scifact-open"](Data(data)).sample(1)
    claim = task.cases[0].claim
    seconds, memory = _first_verdict(list(task.pool), claim, settings)
    copies = [
        document.model_copy(update={"title": f"{document.title} ({copy})"})
        for copy in range(_TENFOLD)
        for document in task.pool
    ]
    tenfold_seconds, tenfold_memory = _first_verdict(copies, claim, settings)
    plain = PlainPipeline(settings.models)
    usual = _INDEXED_PART * _timed(lambda: plain.index(task.pool[::_INDEXED_PART]))
    return {
        "plain: seconds to index, scaled from a twentieth": round(usual, 1),
        "seconds to the first verdict": round(seconds, 1),
        "times sooner": round(usual / seconds, 1),
        "peak GB": memory,
        "ten times the archive": {"seconds": round(tenfold_seconds, 1), "peak GB": tenfold_memory},
    }


def measure_precision(data: Path, size: int, settings: Settings) -> dict[str, object]:
    """How often the number type that was chosen gives float32's NLI label, and how fast it multiplies."""
    cases = TASKS["fm2-gold"](Data(data)).sample(size).cases
    pairs = [
        (f"{source.title}: {source.text}", case.claim) for case in cases for source in case.evidence or ()
    ]
    nli = Models(settings.models).nli
    chosen = nli.run(pairs)
    reached = _operations(settings.models.nli, pairs[:_TIMED_PAIRS]) / _timed(
        lambda: nli.run(pairs[:_TIMED_PAIRS])
    )
    exact = Models(settings.models.model_copy(update={"precision": "float32"})).nli.run(pairs)
    kinds = [torch.float32, torch.bfloat16, *([torch.int8] if choose_placement(settings.models).int8 else [])]
    return {
        "same label": rate(int((chosen.argmax(1) == exact.argmax(1)).sum()), len(pairs)),
        "largest difference in a probability": round(float(np.abs(chosen - exact).max()), 4),
        "the NLI path: billion operations a second": round(reached / 1e9),
        "one large matrix product": {str(kind): round(_best_rate(kind) / 1e9) for kind in kinds},
    }


def _operations(model: str, pairs: list[tuple[str, str]]) -> int:
    """In the dense layers that the tokens pass; the last layer has little to do."""
    folder = model_folder(model, ignore_progress)
    config = json.loads((folder / "config.json").read_bytes())
    tokens = sum(
        sum(one.attention_mask)
        for one in Tokenizer.from_file(str(folder / "tokenizer.json")).encode_batch(pairs)
    )
    width, inner = config["hidden_size"], config["intermediate_size"]
    return int(2 * tokens * (config["num_hidden_layers"] - 1) * width * (4 * width + 2 * inner))


def _best_rate(kind: torch.dtype) -> float:
    weight = torch.ones(_SIDE, _SIDE)
    if kind == torch.int8:
        multiply = partial(Int8Linear(weight, weight[0]).multiply, weight.to(torch.uint8))
    else:
        multiply = partial(Linear(weight, weight[0], kind), weight.to(kind))
    return 2 * _SIDE**3 / min(_timed(multiply) for _ in range(_TENFOLD))


def _first_verdict(pool: list[Document], claim: str, settings: Settings) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        archive = write_pool(pool, Path(folder, "archive.jsonl"))
        command = ["-m", "corrobora", "verify", "--quiet", "--no-web", "--sources", str(archive), "--", claim]
        variables = {"CORROBORA_HOME": folder, "CORROBORA_MODELS": settings.models.model_dump_json()}
        timed = run_timed(command, Path.cwd(), variables)
    return timed.seconds, round(timed.megabytes / 1000, 2)


def _timed(work: Callable[[], object]) -> float:
    started = perf_counter()
    work()
    return perf_counter() - started
