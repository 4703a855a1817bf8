"""One run of a command that checks: its checker, its output and its exit status."""

import datetime as dt
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from corrobora.cli.exits import Status, diagnose, tell, worst
from corrobora.cli.options import CheckOptions
from corrobora.cli.output import Output, format_of, open_output
from corrobora.cli.progress import ProgressDisplay, show_progress
from corrobora.errors import InputError, UsageError
from corrobora.reports import Format, JsonFormat, MarkdownFormat, TextFormat
from corrobora.results import ClaimResult, Report, SkipReason, Verdict
from corrobora.settings import Settings

if TYPE_CHECKING:
    from corrobora import Checker


@dataclass
class Writer:
    """Writes results and failures, and gathers the exit status that they call for."""

    progress: ProgressDisplay
    format: Format
    output: Output
    fail_on: set[Verdict]
    max_claims: int
    statuses: set[Status] = field(default_factory=set)
    _told: set[str] = field(default_factory=set)

    def write_report(self, name: str, report: Report) -> None:
        self._write(self.format.report(report), report.claims, f"{name}: ")
        is_cut_short = any(one.reason is SkipReason.OVER_BUDGET for one in report.skipped)
        # Whoever changes the limit asks for a gate on that many claims.
        if self.fail_on and is_cut_short and self.max_claims == Settings.model_fields["max_claims"].default:
            self._fail(Status.INCOMPLETE, f"--fail-on: {name} has claims over budget. Raise --max-claims.")

    def write_claim(self, result: ClaimResult, row_id: object = None) -> None:
        self._write(self.format.claim(result, row_id), [result])

    def fail_input(self, name: str, error: Exception) -> None:
        status, message = diagnose(error)
        self._fail(status, message if name in message else f"{name}: {message}")
        self._write_failure(self.format.failure(name, message))

    def fail_claim(self, claim: str, error: Exception, row_id: object) -> None:
        status, message = diagnose(error)
        self._fail(status, message)
        self._write_failure(self.format.claim(ClaimResult(text=claim, error=message), row_id))

    def fail_missed_sources(self, paths: Sequence[str]) -> None:
        """A gate must not pass because the one document that refutes a claim could not be read."""
        for path in paths if self.fail_on else ():
            advice = "Mend it or --exclude it, and check anew."
            self._fail(Status.INCOMPLETE, f"--fail-on: {path} could not be read. {advice}")

    def _write(self, text: str, claims: Sequence[ClaimResult], prefix: str = "") -> None:
        errors = [claim.error for claim in claims if claim.verdict is None and claim.error]
        with self.progress.hidden():
            self.output.write(text, is_result=not errors or len(errors) < len(claims))
        if errors:
            self._fail(Status.INCOMPLETE, f"{prefix}Not every claim could be checked. {errors[0]}")
        if any(claim.verdict in self.fail_on for claim in claims):
            self.statuses.add(Status.VERDICT_FOUND)

    def _write_failure(self, text: str) -> None:
        # A person who watches the terminal has just been told.
        if isinstance(self.format, JsonFormat) or not self.output.is_beside_messages:
            with self.progress.hidden():
                self.output.write(text, is_result=False)

    def _fail(self, status: Status, message: str) -> None:
        self.statuses.add(status)
        if message not in self._told:
            self._told.add(message)
            with self.progress.hidden():
                tell(message)


@dataclass(kw_only=True)
class Session(Writer):
    checker: "Checker"
    date: dt.date | None


@contextmanager
def open_writer(options: CheckOptions, max_claims: int, precious: Sequence[Path]) -> Iterator[Writer]:
    """For results that are already there. Ends the command with their status."""
    fail_on = _verdicts(options.fail_on or [])
    with open_output(options.output, precious) as output:
        writer = Writer(ProgressDisplay(), _format(options, output), output, fail_on, max_claims)
        yield writer
    raise typer.Exit(worst(writer.statuses))


@contextmanager
def open_session(
    options: CheckOptions, settings: Settings, inputs: Sequence[Path], *, shows_origin: bool = False
) -> Iterator[Session]:
    """Refuses bad options before any work starts, and ends the command with the run's status."""
    fail_on, date = _verdicts(options.fail_on or []), _date(options.date)
    precious = [*inputs, *settings.sources, *filter(None, [options.config, settings.rules])]
    with open_output(options.output, precious) as output, show_progress(options.quiet) as progress:
        from corrobora import Checker

        with Checker(
            origin=settings.origin and shows_origin, settings=settings, progress=progress
        ) as checker:
            session = Session(
                progress,
                _format(options, output),
                output,
                fail_on,
                settings.max_claims,
                checker=checker,
                date=date,
            )
            yield session
            session.fail_missed_sources(checker.workshop.missed_sources)
    if settings.tracing:
        from langchain_core.tracers.langchain import wait_for_all_tracers

        wait_for_all_tracers()  # The process does not wait for their thread.
    raise typer.Exit(worst(session.statuses))


def _verdicts(names: list[str]) -> set[Verdict]:
    try:
        return {Verdict(name.strip().lower()) for group in names for name in group.split(",")}
    except ValueError as error:
        raise UsageError(f"--fail-on: {error}. Choose from {', '.join(Verdict)}.") from None


def _date(text: str | None) -> dt.date | None:
    if text is None:
        return None
    from corrobora.tools.readers import parse_date

    try:
        return parse_date(text)
    except InputError as error:
        raise UsageError(f"--date: {error}") from None


def _format(options: CheckOptions, output: Output) -> Format:
    match format_of(options.format, options.output):
        case "json":
            return JsonFormat()
        case "html":
            from corrobora.reports.html import HtmlFormat

            return HtmlFormat()
        case "markdown":
            return MarkdownFormat()
        case _ if output.is_terminal:
            return TextFormat.for_terminal()
        case _:
            return TextFormat()
