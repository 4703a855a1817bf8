"""How a run ends: its exit status, and a message in place of a traceback."""

import os
import sys
from collections.abc import Iterable
from enum import IntEnum
from typing import Any

import typer
from typer.core import TyperGroup

from corrobora.errors import CorroboraError, InputError, UsageError, needs_extra

_OF_THE_EVAL_EXTRA = {"faiss", "matplotlib", "scipy", "sentence_transformers", "sklearn"}


class Status(IntEnum):
    DONE = 0
    VERDICT_FOUND = 1
    BAD_INPUT = 2
    INCOMPLETE = 3
    INTERRUPTED = 130
    PIPE_CLOSED = 141


def worst(statuses: Iterable[Status]) -> Status:
    """What the user must mend comes first, so that 1 also means that everything was checked."""
    order = [Status.DONE, Status.VERDICT_FOUND, Status.INCOMPLETE, Status.BAD_INPUT]
    return max(statuses, key=order.index, default=Status.DONE)


def diagnose(error: Exception) -> tuple[Status, str]:
    if isinstance(error, CorroboraError):
        return Status.BAD_INPUT if isinstance(error, UsageError | InputError) else Status.INCOMPLETE, str(
            error
        )
    if isinstance(error, ModuleNotFoundError) and str(error.name).partition(".")[0] in _OF_THE_EVAL_EXTRA:
        return Status.BAD_INPUT, needs_extra("eval")
    if os.environ.get("CORROBORA_DEBUG"):
        raise error
    return Status.INCOMPLETE, f"Unexpected {type(error).__name__}: {error} (CORROBORA_DEBUG=1 shows where)"


def tell(message: str) -> None:
    from corrobora.reports.plain import plain

    print(f"corrobora: {plain(message)}", file=sys.stderr, flush=True)


class GuardedGroup(TyperGroup):
    """Gives every command the same messages and statuses for errors."""

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except (KeyboardInterrupt, typer.Abort):
            tell("Interrupted.")
            raise typer.Exit(Status.INTERRUPTED) from None
        except BrokenPipeError:
            raise typer.Exit(Status.PIPE_CLOSED) from None
        except (typer.Exit, typer.TyperException):
            raise
        except Exception as error:
            status, message = diagnose(error)
            tell(message)
            raise typer.Exit(status) from None
