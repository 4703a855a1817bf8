"""The `corrobora` command. Commands import the library late, so that `--help` is quick."""

import atexit
import gc
import io
import os
import sys
from contextlib import suppress
from typing import Annotated, NoReturn

import typer

from corrobora.cli import (
    cache,
    check,
    corrections,
    evaluate,
    fix,
    index,
    jobs,
    mcp,
    origin,
    rules,
    selfcheck,
    training,
    triage,
    verify,
    write,
)
from corrobora.cli.exits import GuardedGroup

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
app.add_typer(jobs.app)
app.add_typer(triage.app)
app.add_typer(selfcheck.app)
app.add_typer(origin.app)
app.add_typer(fix.app)
app.add_typer(write.app)
app.add_typer(corrections.app)
app.add_typer(training.app)
app.add_typer(mcp.app)
app.add_typer(cache.app)
app.add_typer(rules.app)
app.add_typer(evaluate.app)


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
    # The usual threshold has the collector go through torch's objects again and again as they load.
    gc.set_threshold(100_000, 5, 2)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="corrobora")
    except SystemExit as stop:
        _leave(int(stop.code or 0))


def _leave(status: int) -> NoReturn:
    """A normal exit would wait for threads, such as one that loads a model which is no longer needed."""
    atexit._run_exitfuncs()
    with suppress(OSError):
        sys.stdout.flush()
    os._exit(status)
