"""Run a parser in a second process, under limits on its memory and time.

PDFium sets none, and no look at a file beforehand can tell what it will unpack to.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from time import process_time
from typing import Any, TypeVar

from corrobora.errors import InputError
from corrobora.tools.readers.raw import MEGABYTE

Result = TypeVar("Result")

_MAX_MEMORY = 1000 * MEGABYTE
_MAX_SECONDS = 600
_LOOK_SECONDS = 0.02
_READY = b"Ready to parse.\n"


def confined(parse: Callable[[bytes], Result], data: bytes) -> Result:
    """`parse` is a module's own function. Calls take turns in one process, which ends with this one."""
    try:
        reply: Result | Exception = _helper(os.getpid()).ask((parse, data))
    except (EOFError, OSError, pickle.UnpicklingError) as error:
        # The index tries a file again after an OSError: the file may not be to blame.
        raise InputError("the process that was to read it ended early") from ChildProcessError(error)
    if isinstance(reply, Exception):
        raise reply
    return reply


class _Helper:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def ask(self, question: object) -> Any:
        with self._lock:
            goes_on = False
            try:
                process = self._running()
                assert process.stdin and process.stdout
                pickle.dump(question, process.stdin)
                process.stdin.flush()
                reply, goes_on = pickle.load(process.stdout)
                return reply
            finally:
                if not goes_on:
                    self._stop()

    def _running(self) -> "subprocess.Popen[bytes]":
        if self._process is None or self._process.poll() is not None:
            self._stop()
            serve = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import _serve; _serve()"
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", serve, *map(str, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C is for the parent to handle.
            )
            # A site's own start-up code may print.
            if not any(line.endswith(_READY) for line in self._process.stdout or ()):
                raise EOFError
        return self._process

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


_HELPERS: dict[int, _Helper] = {}


def _helper(parent: int) -> _Helper:
    """One for each parent, so that a fork shares neither its pipes nor its lock."""
    return _HELPERS.setdefault(parent, _Helper())


def _serve() -> None:
    parser, parent, replies = ThreadPoolExecutor(1), os.getppid(), sys.stdout.buffer
    try:
        replies.write(_READY)
        replies.flush()
        refusal = None
        while not refusal:
            parse, data = pickle.load(sys.stdin.buffer)
            started, parsing = process_time(), parser.submit(parse, data)
            while not refusal and wait([parsing], _LOOK_SECONDS).not_done:
                if os.getppid() != parent:
                    return
                refusal = _past_a_limit(process_time() - started)
            pickle.dump((refusal or parsing.exception() or parsing.result(), not refusal), replies)
            replies.flush()
    finally:
        os._exit(0)  # A thread cannot be stopped.


def _past_a_limit(seconds: float) -> InputError | None:
    import psutil

    if psutil.Process().memory_info().rss > _MAX_MEMORY:
        return InputError(f"too large once unpacked: the limit is {_MAX_MEMORY // MEGABYTE:,} MB of memory")
    if seconds > _MAX_SECONDS:
        return InputError(f"too intricate: the limit is {_MAX_SECONDS // 60} minutes of reading")
    return None
