"""`corrobora mcp`."""

from pathlib import Path
from typing import Annotated

import typer

from corrobora.cli.options import Config

app = typer.Typer()


@app.command()
def mcp(
    folders: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FOLDER]", help="Folders with articles that the client may have checked."),
    ] = None,
    sources: Annotated[
        list[Path] | None,
        typer.Option("--sources", "-s", metavar="PATH", help="Where to look for evidence. Repeatable."),
    ] = None,
    web: Annotated[
        bool, typer.Option("--web", help="Search the web and read URLs. The `web` setting does not.")
    ] = False,
    config: Config = None,
) -> None:
    """Serve an assistant over the Model Context Protocol.

    It talks on standard input and output, and reads only the folders and sources that you name.
    """
    from corrobora import Checker
    from corrobora.integrations.mcp import mcp_server
    from corrobora.settings import load_settings

    with Checker(settings=load_settings(config, sources=sources or None, web=web)) as checker:
        mcp_server(checker, folders or ()).run()
