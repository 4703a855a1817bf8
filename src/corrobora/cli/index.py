"""`corrobora index`."""

from pathlib import Path
from typing import Annotated

import typer

from corrobora.cli.exits import tell
from corrobora.cli.options import Config, Quiet


def index(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH", help="The files and folders that you give as --sources."),
    ],
    config: Config = None,
    quiet: Quiet = False,
) -> None:
    """Add vectors to the word index of your sources.

    --sources builds the word index by itself. Vectors also find passages that use other words.
    """
    from corrobora import Checker
    from corrobora.cli.progress import show_progress
    from corrobora.settings import load_settings

    settings = load_settings(config, sources=paths, web=False)
    with show_progress(quiet) as progress, Checker(settings=settings, progress=progress) as checker:
        summary = checker.index()
    for problem in summary.unreadable:
        tell(problem)
    typer.echo(
        f"Documents: {summary.documents:,}. Newly embedded: {summary.embedded:,}. "
        f"Unreadable: {len(summary.unreadable):,}."
    )
