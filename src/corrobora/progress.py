"""How long work tells its caller where it stands."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count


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


def counter(progress: ProgressHook, task: str, total: int) -> Callable[[], None]:
    """Announce a task, and return what to call as each piece of it is done."""
    done = count(1)
    if total:
        progress(Progress(task, 0, total))
    return lambda: progress(Progress(task, next(done), total))
