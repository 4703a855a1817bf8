"""One run of a `training` command: its checks, its files and its exit status."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from corrobora.cli.exits import Status, tell, worst
from corrobora.cli.options import CheckOptions, refuse
from corrobora.errors import UsageError

if TYPE_CHECKING:
    from corrobora.cli.output import Output
    from corrobora.cli.progress import ProgressDisplay
    from corrobora.documents import Document
    from corrobora.jobs import Jobs
    from corrobora.settings import Settings
    from corrobora.training import Dropped
    from corrobora.training.checks import Check
    from corrobora.training.rows import Record

_OF_WRITING = ("output", "format", "fail_on")


@dataclass
class Run:
    settings: "Settings"
    progress: "ProgressDisplay"
    output: "Output"
    reasons: "Output | None"
    written: int = 0
    drops: Counter[str] = field(default_factory=Counter)

    def write(self, records: Iterable["Record"]) -> None:
        from corrobora.reports import json_line

        for record in records:
            with self.progress.hidden():
                self.output.write(json_line(record), is_result=True)
            self.written += 1

    def drop(self, dropped: "Dropped") -> None:
        from corrobora.reports import json_line

        self.drops[dropped.reason] += 1
        with self.progress.hidden():
            if self.reasons:
                self.reasons.write(json_line(dropped.model_dump(mode="json")), is_result=True)
            else:
                tell(str(dropped))


@contextmanager
def running(
    file: Path, options: CheckOptions, dropped: Path | None = None, job: str | None = None
) -> Iterator[Run]:
    from corrobora.cli.output import open_output
    from corrobora.cli.progress import show_progress
    from corrobora.training import Reason

    if options.fail_on or options.format not in (None, "json"):
        raise UsageError("Training data is always JSON Lines: leave out --format and --fail-on.")
    if job:
        refuse(of_checking(options), "The job has done the checks, with the options that --queue was given")
    if dropped and dropped.resolve() == (options.output or Path("-")).resolve():
        raise UsageError("--dropped needs a file apart from the records.")
    settings = options.settings(origin=False)
    precious = [file, *settings.sources, *filter(None, [options.config, settings.rules])]
    if job:
        with _open_jobs(settings) as jobs:
            precious += jobs.files(job)
    with ExitStack() as stack:
        output = stack.enter_context(open_output(options.output, precious))
        reasons = stack.enter_context(open_output(dropped, precious)) if dropped else None
        run = Run(settings, stack.enter_context(show_progress(options.quiet)), output, reasons)
        yield run
        faults = {Reason.UNREADABLE: Status.BAD_INPUT, Reason.FAILED: Status.INCOMPLETE}
        status = worst(status for reason, status in faults.items() if run.drops[reason])
        # After a sound run an empty file is the result, and an older one must not pass for it.
        output.has_results |= status is Status.DONE
        if reasons:
            reasons.has_results = True
    why = ", ".join(f"{count:,} {reason}" for reason, count in run.drops.most_common())
    tell(f"Records written: {run.written:,}. Rows dropped: {why or 'none'}.")
    raise typer.Exit(status)


@contextmanager
def checking(run: Run, options: CheckOptions, job: str | None) -> Iterator["Check"]:
    from corrobora.cli.places import with_a_place_to_look
    from corrobora.training import checking_with, results_of

    if job:
        with _open_jobs(run.settings) as jobs:
            yield results_of(jobs, job)
            missed = [path for outcome in jobs.results(job) for path in outcome.missed_sources]
    else:
        from corrobora import Checker

        with Checker(settings=with_a_place_to_look(run.settings), progress=run.progress) as checker:
            yield checking_with(checker, options.date)
            missed = checker.workshop.missed_sources
    with run.progress.hidden():
        for path in dict.fromkeys(missed):
            tell(f"The source {path} could not be read, so the checks were made without it.")


def _open_jobs(settings: "Settings") -> "Jobs":
    from corrobora.jobs import Jobs

    return Jobs(settings, tell=tell)


def submit(
    file: Path, to_check: Callable[..., Sequence["Document"]], options: CheckOptions, **own: object
) -> None:
    """`own` are the command's other options, which count only when the records are written."""
    from corrobora.cli.progress import show_progress
    from corrobora.training import Dropped, Reason

    def tell_if_unreadable(dropped: Dropped) -> None:
        if dropped.reason is Reason.UNREADABLE:
            tell(str(dropped))

    writing = {name: getattr(options, name) for name in _OF_WRITING}
    refuse(writing | own, "--queue only prints a job's id, and --job writes the records later")
    documents = to_check(file, on_drop=tell_if_unreadable)
    with _open_jobs(options.settings(origin=False)) as jobs, show_progress(options.quiet) as progress:
        job = jobs.submit(documents, date=options.date, progress=progress)
    typer.echo(job)


def of_checking(options: CheckOptions) -> dict[str, object]:
    """The options that say where and how to check."""
    others = (*_OF_WRITING, "config", "quiet")
    return {name: value for name, value in vars(options).items() if name not in others}
