"""What the triage commands share."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

if TYPE_CHECKING:
    from corrobora.triage import Desk, Filter

By = Annotated[str | None, Option(metavar="NAME", help="Who the history names. By default, your login.")]


@dataclass(frozen=True)
class Selection:
    status: Annotated[
        list[str] | None, Option(metavar="NAME", help="queued, failed, open, ruled or skipped. Repeatable.")
    ] = None
    verdict: Annotated[list[str] | None, Option(metavar="NAME", help="Such as refuted. Repeatable.")] = None
    source: Annotated[
        str | None, Option(metavar="TEXT", help="Part of the URL, file, title or author that made the claim.")
    ] = None
    since: Annotated[str | None, Option(metavar="DATE", help="Made on this day or later.")] = None
    until: Annotated[str | None, Option(metavar="DATE", help="Made on this day or earlier.")] = None
    words: Annotated[str | None, Option(metavar="TEXT", help="The claim has all these words.")] = None
    assignee: Annotated[str | None, Option(metavar="NAME", help="Assigned to this person.")] = None
    flagged: Annotated[bool, Option("--flagged", help="Rulings that need another look.")] = False

    def filter(self) -> "Filter":
        from corrobora.triage import Filter

        return Filter(
            status=[name for names in self.status or [] for name in names.split(",")],
            verdict=[name for names in self.verdict or [] for name in names.split(",")],
            source=self.source,
            since=self.since,
            until=self.until,
            words=self.words,
            assignee=self.assignee,
            flagged=self.flagged,
        )


def with_selection(command: Callable[..., None]) -> Callable[..., None]:
    """Offers each field of `Selection` as an option, and hands them to the command as `selection`."""
    filters = inspect.signature(Selection).parameters

    @functools.wraps(command)
    def wrapper(**values: Any) -> None:
        command(Selection(**{name: values.pop(name) for name in filters}), **values)

    _, *own = inspect.signature(command).parameters.values()
    wrapper.__dict__["__signature__"] = inspect.Signature([*own, *filters.values()])
    wrapper.__annotations__ = {one.name: one.annotation for one in (*own, *filters.values())}
    return wrapper


def open_desk(config: Path | None, by: str | None = None) -> "Desk":
    from corrobora.settings import load_settings
    from corrobora.triage import Desk

    return Desk(load_settings(config), who=by)
