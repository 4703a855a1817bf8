"""Progress on standard error: bars in a terminal, a few plain lines elsewhere."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.filesize import decimal
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.spinner import Spinner
from rich.table import Table
from rich.text import Text

from corrobora.progress import Progress
from corrobora.reports.plain import plain

_SECONDS_BETWEEN_LINES = 10


class ProgressDisplay:
    """A progress hook. This one shows nothing."""

    def __init__(self) -> None:
        self._lock = threading.RLock()

    def __call__(self, update: Progress) -> None:
        pass

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Leaves the terminal to the caller for a moment."""
        with self._lock:
            yield


class _Lines(ProgressDisplay):
    def __init__(self) -> None:
        super().__init__()
        self._last_shown: dict[str, float] = {}

    def __call__(self, update: Progress) -> None:
        now = time.monotonic()
        with self._lock:
            last = self._last_shown.get(update.task)
            if last is None or now - last >= _SECONDS_BETWEEN_LINES:
                self._last_shown[update.task] = now
                print(
                    ": ".join(filter(None, [plain(update.task), _amount(update)])),
                    file=sys.stderr,
                    flush=True,
                )


class _Bars(ProgressDisplay):
    def __init__(self, console: Console) -> None:
        super().__init__()
        self._tasks: dict[str, Progress] = {}
        self._spinner = Spinner("line")
        self.live = Live(self, console=console, transient=True, redirect_stdout=False)

    def __call__(self, update: Progress) -> None:
        with self._lock:
            # Replaced whole, because the thread that draws reads it without the lock.
            tasks = self._tasks | {update.task: update}
            self._tasks = {name: task for name, task in tasks.items() if not 0 < task.total <= task.done}

    @contextmanager
    def hidden(self) -> Iterator[None]:
        with self._lock:
            self.live.stop()
            # A new one, as a restarted display would first erase as many lines as it last drew.
            self.live = Live(self, console=self.live.console, transient=True, redirect_stdout=False)
            yield
            self.live.start()

    def __rich__(self) -> Table:
        table = Table.grid(padding=(0, 1))
        for update in self._tasks.values():
            bar = ProgressBar(update.total, update.done, width=20) if update.total else ""
            table.add_row(self._spinner, Text(plain(update.task)), bar, _amount(update))
        if not table.rows:
            table.add_row(self._spinner, "Working")
        return table


@contextmanager
def show_progress(quiet: bool) -> Iterator[ProgressDisplay]:
    console = Console(stderr=True)
    if quiet:
        yield ProgressDisplay()
    elif sys.stderr.isatty() and console.is_interactive:
        bars = _Bars(console)
        bars.live.start(refresh=True)
        try:
            yield bars
        finally:
            bars.live.stop()
    else:
        yield _Lines()


def _amount(update: Progress) -> str:
    """A total of 0 is unknown."""
    show = decimal if update.in_bytes else "{:,}".format
    if update.total:
        return f"{show(update.done)} of {show(update.total)}"
    return show(update.done) if update.done else ""
