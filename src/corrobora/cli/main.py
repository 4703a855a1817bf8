"""The `corrobora` command. Commands import the library late, so that `--help` is quick."""

import gc
import io
import os
import sys
from typing import Annotated

import typer

from corrobora.cli import cache, check, index, verify
from corrobora.cli.exits import GuardedGroup, Status

app = typer.Typer(
    name="corrobora",
    cls=GuardedGroup,
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(check.check)
app.command()(verify.verify)
app.command()(index.index)
app.add_typer(cache.app)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"corrobora {version('corrobora')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Give each claim in an article a verdict, with the exact quotes behind it."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="corrobora")
    except SystemExit as stop:
        if stop.code in (Status.INTERRUPTED, Status.PIPE_CLOSED):
            # Nobody wants the work in flight, and a normal exit would wait for its threads.
            os._exit(int(stop.code))
        # Spares the exit a last collection over the many objects of torch and transformers.
        gc.freeze()
        raise
