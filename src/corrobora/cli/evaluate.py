"""`corrobora eval`."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Literal

import typer

from corrobora.cli.options import Config, Quiet
from corrobora.errors import UsageError

app = typer.Typer()
DataFolder = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="The folder with the benchmark files.")
]


@app.command("eval")
def evaluate(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="NAME", help="Tasks and benchmarks. None lists them.")
    ] = None,
    data: DataFolder = None,
    file: Annotated[
        Path | None, typer.Option("--file", metavar="FILE", help="A publisher's own file, or labelled traps.")
    ] = None,
    split: Annotated[Literal["fit", "report"], typer.Option(help="Which rows to use.")] = "report",
    size: Annotated[int | None, typer.Option(min=1, help="The largest seeded sample; usually 300.")] = None,
    plain: Annotated[
        int, typer.Option(min=0, help="How much of the sample the slow plain pipeline gets. 0: none.")
    ] = 50,
    vectors: Annotated[bool, typer.Option("--vectors", help="Add vectors to the pool's index.")] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Where to keep plots and the list of misses.")
    ] = None,
    format: Annotated[Literal["text", "json"], typer.Option()] = "text",
    config: Config = None,
    quiet: Quiet = False,
) -> None:
    """Measure accuracy and speed on public benchmarks."""
    from corrobora.cli.progress import show_progress
    from corrobora.eval.benchmarks import BENCHMARKS, SAMPLE, run_benchmark
    from corrobora.eval.datasets import TASKS, Data
    from corrobora.settings import load_settings

    choices = f"Tasks: {', '.join(TASKS)}.\nBenchmarks: {', '.join(BENCHMARKS)}."
    if unknown := set(names or ()) - TASKS.keys() - BENCHMARKS.keys():
        raise UsageError(f"There is no task {min(unknown)}. {choices}")
    if not names:
        typer.echo(choices)
        return
    settings = load_settings(config)
    from corrobora.eval.accuracy import measure_task

    with show_progress(quiet) as progress:
        for name in names:
            if name in TASKS:
                task = TASKS[name](Data(data, split, file))
                figures = measure_task(
                    name,
                    task,
                    settings,
                    progress,
                    size=size or SAMPLE,
                    plain_size=plain,
                    vectors=vectors,
                    folder=out,
                )
            else:
                figures = run_benchmark(name, file or data or Path(), size, settings, progress)
            with progress.hidden():
                typer.echo(
                    json.dumps({name: figures}) if format == "json" else "\n".join(_lines({name: figures}))
                )


def _lines(figures: Mapping[str, object], indent: str = "") -> Iterator[str]:
    for name, value in figures.items():
        match value:
            case {"value": None, "n": 0}:
                continue
            case {"value": share, "n": n, "low": low, "high": high}:
                yield f"{indent}{name}: {share:.1%} (95%: {low:.1%} to {high:.1%}, n = {n})"
            case Mapping():
                yield f"{indent}{name}"
                yield from _lines(value, f"{indent}  ")
            case _:
                yield f"{indent}{name}: {value}"
