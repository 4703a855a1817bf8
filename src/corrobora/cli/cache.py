"""`corrobora cache`."""

import typer

from corrobora.cli.options import Config

app = typer.Typer(name="cache", help="Manage stored search results and web pages.", no_args_is_help=True)


@app.command()
def clear(config: Config = None) -> None:
    """Forget stored search results and web pages."""
    from corrobora.settings import load_settings
    from corrobora.tools.web import clear_cache

    typer.echo(f"Cached results and pages removed: {clear_cache(load_settings(config).cache_folder):,}.")
