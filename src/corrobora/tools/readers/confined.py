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
from functools import cache
from time import process_time
from typing import TypeVar

from corrobora.errors import InputError
from corrobora.tools.readers.raw import MEGABYTE

Result = TypeVar("Result")

MAX_MEMORY = 1000 * MEGABYTE
MAX_SECONDS = 600
_LOOK_SECONDS = 0.02
_LOCK = threading.Lock()


def confined(parse: Callable[[bytes], Result], data: bytes) -> Result:
    """`parse` is a module's own function. Calls take turns in one process, which ends with this one."""
    with _LOCK:
        if _process(os.getpid()).poll() is not None:
            _process.cache_clear()
        process = _process(os.getpid())
        assert process.stdin and process.stdout
        try:
            pickle.dump((parse, data), process.stdin)
            process.stdin.flush()
            result: Result | Exception = pickle.load(process.stdout)
            if isinstance(result, Exception):
                raise result
            return result
        except BaseException as error:
            # It may still be at work on this file.
            _process.cache_clear()
            with suppress(OSError), process:
                process.kill()
            if isinstance(error, EOFError | OSError | pickle.UnpicklingError):
                raise InputError("the process that was reading it crashed") from error
            raise


@cache
def _process(parent: int) -> "subprocess.Popen[bytes]":
    """One for each parent, so that a fork does not share its pipes."""
    serve = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import _serve; _serve()"
    return subprocess.Popen(
        [sys.executable, "-P", "-c", serve, *map(str, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        # Ctrl-C in a notebook or a prompt must not end it between two files.
        start_new_session=True,
    )


def _serve() -> None:
    parser = ThreadPoolExecutor(1)
    try:
        while True:
            parse, data = pickle.load(sys.stdin.buffer)
            started, parsing = process_time(), parser.submit(parse, data)
            refusal = None
            while not refusal and wait([parsing], _LOOK_SECONDS).not_done:
                refusal = _past_a_limit(process_time() - started)
            pickle.dump(refusal or parsing.exception() or parsing.result(), sys.stdout.buffer)
            sys.stdout.buffer.flush()
            if refusal:
                return
    finally:
        os._exit(0)  # A thread cannot be stopped.


def _past_a_limit(seconds: float) -> InputError | None:
    import psutil

    if psutil.Process().memory_info().rss > MAX_MEMORY:
        return InputError(f"too large once unpacked: the limit is {MAX_MEMORY // MEGABYTE:,} MB of memory")
    if seconds > MAX_SECONDS:
        return InputError(f"too intricate: the limit is {MAX_SECONDS // 60} minutes of reading")
    return None
