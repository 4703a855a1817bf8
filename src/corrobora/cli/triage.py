"""`corrobora triage`."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from corrobora.cli import triage_intake, triage_review
from corrobora.cli.exits import tell
from corrobora.cli.options import Config
from corrobora.cli.triage_options import Selection, open_desk, with_selection
from corrobora.errors import UsageError

if TYPE_CHECKING:
    from corrobora.triage import Item

app = typer.Typer(
    name="triage", help="Gather claims, see the most urgent first, and rule on them.", no_args_is_help=True
)
TextOrJson = Annotated[Literal["text", "json"], Option(help="JSON gives one item a line.")]
ExportFormat = Literal["csv", "xlsx", "markdown", "json", "claimreview", "labels"]
_ENDINGS: dict[str, ExportFormat] = {
    ".csv": "csv",
    ".xlsx": "xlsx",
    ".md": "markdown",
    ".json": "json",
    ".jsonl": "json",
    ".jsonld": "claimreview",
}
_PAGE = 10

app.command()(triage_intake.add)


@app.command("list")
@with_selection
def list_items(
    selection: Selection,
    limit: Annotated[
        int | None,
        Option(
            "--limit",
            "-n",
            min=0,
            metavar="N",
            help=f"By default {_PAGE} as text, and all as JSON. 0 is all.",
        ),
    ] = None,
    format: TextOrJson = "text",
    config: Config = None,
) -> None:
    """List the items, most urgent first."""
    from corrobora.cli.triage_screens import Screens

    where = selection.filter()
    with open_desk(config) as desk:
        if format == "json":
            return _print_json(desk.items(where, limit=limit or None))
        most = _PAGE if limit is None else limit
        screens, shown = Screens.for_standard_output(), 0
        for item in desk.items(where, limit=most + 1 if most else None):
            if shown == most > 0:
                return typer.echo("There are more: --limit N shows them. `triage review` starts at the top.")
            typer.echo(screens.entry(item), nl=False)
            shown += 1
    if not shown:
        tell("No item matches." if selection != Selection() else "The desk is empty. `triage add` fills it.")
    return None


@app.command()
def show(
    item: Annotated[str, Argument(metavar="ID", help="As `triage list` shows it.")],
    format: TextOrJson = "text",
    config: Config = None,
) -> None:
    """Show a claim with its context, quotes, queries, gaps and history."""
    from corrobora.cli.triage_screens import Screens

    with open_desk(config) as desk:
        found = desk.item(item)
    if format == "json":
        _print_json([found])
    else:
        typer.echo(Screens.for_standard_output().item(found), nl=False)


app.command()(triage_review.review)
app.command()(triage_intake.check)
app.command("import")(triage_intake.import_reviews)


@app.command()
@with_selection
def export(
    selection: Selection,
    ids: Annotated[list[str] | None, Argument(metavar="[ID]...", help="By default, every item.")] = None,
    format: Annotated[
        ExportFormat | None, Option(help="By default CSV, or what the ending of the output file says.")
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", readable=False, help="Write to this file.")
    ] = None,
    publisher: Annotated[
        str | None, Option(metavar="NAME", help="For ClaimReview: who publishes it.")
    ] = None,
    url: Annotated[
        str | None,
        Option("--url", metavar="URL", help="For ClaimReview: its page, with {id} for the item's."),
    ] = None,
    config: Config = None,
) -> None:
    """Write items as a table or Markdown, and rulings as ClaimReview or as labels for `fit rules`."""
    from corrobora.cli.output import open_output
    from corrobora.triage import exports

    format = format or _ENDINGS.get(output.suffix.lower() if output else "", "csv")
    if ids and selection != Selection():
        raise UsageError("Choose the items by their ids or by filters, not both.")
    with open_desk(config) as desk:
        items: Iterable[Item] = list(map(desk.item, ids)) if ids else desk.items(selection.filter())
        if format in ("claimreview", "labels"):
            items = _ruled(items)
        precious = [*desk.files(), *desk.settings.sources, *filter(None, [config])] if output else []
        with open_output(output, precious) as out:
            if format == "xlsx":
                if out.is_terminal:
                    raise UsageError("A workbook cannot be shown in a terminal. Name a file with -o.")
                out.stream.buffer.write(exports.workbook(items))
            if format == "csv" and output and not out.is_terminal:
                out.write("\ufeff", is_result=False)  # Without it, Excel does not read UTF-8.
            writers: dict[str, Callable[[Iterable[Item]], Iterable[str]]] = {
                "csv": exports.comma_separated,
                "markdown": exports.markdown,
                "json": exports.json_lines,
                "labels": exports.labels,
                "claimreview": lambda items: exports.claim_reviews(items, publisher=publisher, url=url),
            }
            for text in writers[format](items) if format in writers else [""]:
                out.write(text, is_result=True)
    if format == "claimreview" and items and not url:
        tell("Search engines ignore a ClaimReview without the address of its page. Give that with --url.")


def _ruled(items: Iterable["Item"]) -> list["Item"]:
    from corrobora.triage.ranking import EVIDENCE_CHANGED

    ruled = [item for item in items if item.ruling]
    if not ruled:
        tell("Only a person's rulings go into this format, and there are none. See `triage review`.")
    if stale := [item.id for item in ruled if item.flag == EVIDENCE_CHANGED]:
        tell(f"The evidence has changed since these items were ruled on: {', '.join(stale)}.")
    return ruled


def _print_json(items: Iterable["Item"]) -> None:
    from corrobora.triage.exports import json_lines

    for line in json_lines(items):
        typer.echo(line, nl=False)
