"""`triage add`, `triage check` and `triage import`."""

from collections import Counter
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from corrobora.cli.exits import Status, tell
from corrobora.cli.options import CheckOptions, Config, Quiet, ShowOrigin, with_check_options
from corrobora.cli.triage_options import By, Selection, open_desk
from corrobora.errors import UsageError

if TYPE_CHECKING:
    from corrobora.cli.session import Session
    from corrobora.settings import Settings
    from corrobora.triage import Added, Desk

_TOP = 5
_MOST_TOLD = 10


@with_check_options
def add(
    options: CheckOptions,
    inputs: Annotated[
        list[str] | None,
        Argument(metavar="INPUT...", help="Articles, transcripts, folders, URLs, feeds, or lists of posts."),
    ] = None,
    job: Annotated[
        list[str] | None, Option(metavar="ID", help="Take this job's finished results. Repeatable.")
    ] = None,
    queue: Annotated[
        bool, Option("--queue", help="Only rank and group. `triage check` does the checks later.")
    ] = False,
    set_aside: Annotated[
        bool, Option("--show-set-aside", help="List each sentence that was not taken as a claim.")
    ] = False,
    origin: ShowOrigin = None,
    by: By = None,
) -> None:
    """Put claims on the desk, and check the new ones, most urgent first."""
    from corrobora.cli.check import STANDARD_INPUT, article_named
    from corrobora.cli.places import with_a_place_to_look
    from corrobora.jobs import Jobs
    from corrobora.requests import is_web_address

    names, settings = inputs or [], options.settings(origin)
    if not names and not job:
        raise UsageError("Name what to add: files, folders, URLs or feeds, or a job with --job.")
    files = [Path(name) for name in names if not is_web_address(name)]
    # JSON may hold finished results, or bring its own evidence.
    if not queue and any(is_web_address(name) or "json" not in Path(name).suffix.lower() for name in names):
        settings = with_a_place_to_look(settings, only_urls=not files)
    given = [article_named(name) if name == STANDARD_INPUT else name for name in names]

    def work(desk: "Desk", session: "Session") -> "Added":
        with Jobs(settings, tell=tell) as jobs:
            for name in job or []:
                if (status := jobs.status(name)).done + status.failed < status.total:
                    tell(f"Job {name} is not finished. Add it again later for the rest.")
            results = [outcome for name in job or [] for outcome in jobs.results(name)]
            added = desk.add([*given, *results], session.checker, date=session.date, queue=queue)
        session.fail_missed_sources([path for outcome in results for path in outcome.missed_sources])
        if set_aside:
            with session.progress.hidden():
                for one in added.set_aside:
                    tell(f"{one.place} ({one.reason}): {one.text}")
        return added

    _run(work, options, settings, files, by)


@with_check_options
def check(
    options: CheckOptions,
    ids: Annotated[
        list[str] | None, Argument(metavar="[ID]...", help="By default, what is queued or has failed.")
    ] = None,
    status: Annotated[
        list[str] | None, Option(metavar="NAME", help="Check every item with this status, such as ruled.")
    ] = None,
) -> None:
    """Check what is waiting, or check items again. A ruling stays, and is flagged if the evidence changed."""
    from corrobora.cli.places import with_a_place_to_look

    def work(desk: "Desk", session: "Session") -> "Added":
        where = Selection(status).filter() if status else None
        added = desk.check(ids or None, session.checker, date=session.date, where=where)
        if added.held_back:
            with session.progress.hidden():
                tell(
                    f"Not checked ({added.held_back:,}): added without --web, so perhaps confidential. "
                    "Check them with --no-web and --sources, or name their IDs."
                )
            if session.fail_on:
                session.statuses.add(Status.INCOMPLETE)
        return added

    _run(work, options, with_a_place_to_look(options.settings()))


def import_reviews(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="ClaimReview JSON, or saved pages.")],
    by: By = None,
    config: Config = None,
    quiet: Quiet = False,
) -> None:
    """Remember published fact-checks. Each shows on the item that makes its claim."""
    from corrobora import Checker
    from corrobora.cli.progress import show_progress

    with (
        open_desk(config, by) as desk,
        show_progress(quiet) as progress,
        Checker(settings=desk.settings, progress=progress) as checker,
    ):
        added = desk.import_reviews(files, checker)
    typer.echo(
        f"Fact-checks imported: {added.new + added.grouped:,}, of which {added.grouped:,} are about claims "
        f"on the desk. Already there: {added.known:,}."
    )
    if statuses := _tell_problems(added):
        raise typer.Exit(statuses.pop())


def _run(
    work: Callable[["Desk", "Session"], "Added"],
    options: CheckOptions,
    settings: "Settings",
    files: list[Path] | None = None,
    by: str | None = None,
) -> None:
    from corrobora.cli.session import open_session
    from corrobora.cli.triage_screens import Screens
    from corrobora.reports import JsonFormat, MarkdownFormat, TextFormat
    from corrobora.triage import Desk, exports

    with Desk(settings, who=by) as desk:
        precious = [*(files or []), *(desk.files() if options.output else [])]
        with open_session(options, settings, precious, shows_origin=True) as session:
            layout = session.format
            if not isinstance(layout, JsonFormat | MarkdownFormat | TextFormat):
                raise UsageError("The desk's formats are text, json and markdown.")
            added = work(desk, session)
            items = desk.items_of(added)
            if isinstance(layout, TextFormat):
                texts = map(Screens(layout.width, layout.colour).entry, islice(items, _TOP))
            else:
                texts = (exports.json_lines if isinstance(layout, JsonFormat) else exports.markdown)(items)  # type: ignore[assignment]
            with session.progress.hidden():
                for text in texts:
                    session.output.write(text, is_result=True)
                session.statuses |= _tell_problems(added)
                tell(_summary(added))
            if session.fail_on and any(item.verdict in session.fail_on for item in desk.items_of(added)):
                session.statuses.add(Status.VERDICT_FOUND)


def _tell_problems(added: "Added") -> set[Status]:
    failures = [f"Not checked ({count:,}): {error}" for error, count in Counter(added.failures).items()]
    notes = [f"{_some(names)}: {note}" if names else note for note, names in added.notes.items()]
    for messages in (notes, failures):
        for message in messages[:_MOST_TOLD]:
            tell(message)
        if messages[_MOST_TOLD:]:
            tell(f"And {len(messages) - _MOST_TOLD:,} more of these.")
    for message in added.unreadable:
        tell(message)
    found = {Status.BAD_INPUT: added.unreadable, Status.INCOMPLETE: added.failures}
    return {status for status, problems in found.items() if problems}


def _some(names: list[str]) -> str:
    return f"{names[0]} and {len(names) - 1:,} more" if names[1:] else names[0]


def _summary(added: "Added") -> str:
    counts = {
        "New items": added.new,
        "Repeats": added.grouped,
        "Already added": added.known,
        "Checked": added.checked,
    }
    parts = [f"{name}: {count:,}." for name, count in counts.items() if count] or ["Nothing to do."]
    if reasons := Counter(one.reason for one in added.set_aside):
        parts.append(f"Set aside: {', '.join(f'{n:,} {reason}' for reason, n in reasons.most_common())}.")
    return " ".join(parts)
