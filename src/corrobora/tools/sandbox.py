"""Run Python in Monty, an interpreter in a process of its own with no files, network or environment."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from corrobora.errors import CheckError

if TYPE_CHECKING:
    from pydantic_monty import AsyncMontySession

SECONDS = 2
MEGABYTES = 128
LONGEST_VALUE = 100_000
_WATCHDOG_SECONDS = 30


class LimitError(CheckError):
    """Code ran past the sandbox's time or memory."""


@dataclass(frozen=True)
class Outcome:
    shown: str | None
    """The value's `repr`; None when there is an error."""
    printed: str = ""
    error: str | None = None
    """Monty runs a subset of Python, so this may be its gap and not the code's fault."""


async def run_calls(program: str, calls: Sequence[str]) -> list[Outcome]:
    """Load the program and evaluate each call in turn. Raises `LimitError` at the first that overruns."""
    from pydantic_monty import AsyncMonty, MontyError

    try:
        async with (
            AsyncMonty(max_processes=1, request_timeout=_WATCHDOG_SECONDS) as pool,
            pool.checkout(
                limits={"max_feed_duration_secs": SECONDS, "max_memory": MEGABYTES * 10**6},
                os_policy={"sleep": "zero"},
            ) as session,
        ):
            loaded = await _run(session, f"{program}\nNone", "Loading the code")
            if loaded.error:
                return [loaded] * len(calls)
            return [await _run(session, f"repr({call})[:{LONGEST_VALUE}]", call) for call in calls]
    except (MontyError, OSError, RuntimeError) as error:
        raise CheckError(f"The sandbox failed: {error}") from error


async def _run(session: "AsyncMontySession", code: str, name: str) -> Outcome:
    from pydantic_monty import CollectString, MontyCrashedError, MontyRuntimeError, MontySyntaxError

    too_slow = LimitError(f"{name} did not finish within the sandbox's {SECONDS} seconds.")
    printed = CollectString(max_bytes=10 * LONGEST_VALUE)
    try:
        value = await session.feed_run(code, print_callback=printed)
    except MontyCrashedError as error:
        if error.timed_out:
            raise too_slow from None
        raise
    except (MontyRuntimeError, MontySyntaxError) as error:
        cause = error.exception()
        if isinstance(cause, TimeoutError):
            raise too_slow from None
        if isinstance(cause, MemoryError):
            raise LimitError(
                f"{name} needs more than the sandbox's {MEGABYTES} MB, or prints too much."
            ) from None
        return Outcome(None, error=f"{type(cause).__name__}: {str(cause)[:200]}")
    return Outcome(str(value), printed.output)
