"""How long work tells its caller where it stands."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    task: str
    """A few words, the same for every update of one piece of work."""
    done: int
    total: int
    in_bytes: bool = False


ProgressHook = Callable[[Progress], None]
"""May be called from any thread."""


def ignore_progress(update: Progress) -> None:
    """The hook of a caller who does not listen."""
