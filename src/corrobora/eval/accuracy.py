"""Run one task, beside the plain pipeline, and keep its figures, plots and misses."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from corrobora.eval.plain import PlainPipeline
from corrobora.eval.plots import draw
from corrobora.eval.running import checker_for
from corrobora.eval.tasks import Task
from corrobora.eval.verdicts import Outcome, figures, run_corrobora, run_plain
from corrobora.progress import ProgressHook, counter
from corrobora.settings import Settings


def measure_task(
    name: str,
    task: Task,
    settings: Settings,
    progress: ProgressHook,
    *,
    size: int,
    plain_size: int,
    vectors: bool = False,
    folder: Path | None = None,
) -> dict[str, object]:
    """The plain pipeline is slow, so it may get only the first part of the sample."""

    def watched(system: str, sample: Task, outcomes: Iterable[Outcome]) -> list[Outcome]:
        total = len(sample.cases) + sum(len(article.sentences) for article in sample.articles)
        count, done = counter(progress, f"{name}: {system}", total), []
        for outcome in outcomes:
            done.append(outcome)
            count()
        return done

    sample = task.sample(size)
    with checker_for(sample, settings, vectors=vectors) as checker:
        systems = {"Corrobora": watched("Corrobora", sample, run_corrobora(sample, checker))}
    if plain_size:
        sample = task.sample(min(size, plain_size))
        systems["plain"] = watched("plain", sample, run_plain(sample, PlainPipeline(settings.models)))
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
        draw(name, systems, folder)
        _write_misses(systems["Corrobora"], folder / f"{name}-misses.jsonl")
    return {"data": task.credit, **{system: figures(outcomes) for system, outcomes in systems.items()}}


def _write_misses(outcomes: Sequence[Outcome], path: Path) -> None:
    rows = (
        {"id": one.case.id, "accept": sorted(one.case.accept), **one.result.model_dump(mode="json")}
        for one in outcomes
        if not one.is_right
    )
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8")
