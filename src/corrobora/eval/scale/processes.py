"""Run Python in a new process, and note what it took."""

import json
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from corrobora.errors import CheckError

# A process starts with its parent's peak of memory as its own, so a small one stands between.
_GO_BETWEEN = """
import os, resource, subprocess, sys
status = subprocess.call(sys.argv[2:])
os.write(int(sys.argv[1]), repr(list(resource.getrusage(resource.RUSAGE_CHILDREN))).encode())
sys.exit(status)
"""


class Timed(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The peak."""
    first_line: str


def run_timed(arguments: Sequence[str], folder: Path, variables: Mapping[str, str]) -> Timed:
    """`variables` are the only CORROBORA_* ones, so that the user's own database or LLM is never reached."""
    kept = {name: value for name, value in os.environ.items() if not name.upper().startswith("CORROBORA_")}
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as used:
        started = perf_counter()
        process = subprocess.run(
            [sys.executable, "-S", "-c", _GO_BETWEEN, str(used.fileno()), sys.executable, *arguments],
            cwd=folder,
            env=kept | dict(variables),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.PIPE,
            pass_fds=[used.fileno()],
        )
        seconds = perf_counter() - started
        if process.returncode:
            cause = process.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise CheckError(f"It ended with status {process.returncode}. {cause}")
        output.seek(0)
        used.seek(0)
        usage, first_line = resource.struct_rusage(json.load(used)), output.readline().decode().strip()
    return Timed(seconds, usage.ru_utime + usage.ru_stime, peak_megabytes(usage), first_line)


def peak_megabytes(usage: resource.struct_rusage) -> float:
    # It is in bytes on macOS and in KiB on Linux.
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
