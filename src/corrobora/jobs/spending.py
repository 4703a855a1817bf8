"""Keep a job within its limits, and from paying twice, on whichever worker it runs."""

import hashlib
import json
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from corrobora.budget import Limits
from corrobora.errors import FatalError
from corrobora.jobs.shift import Shift
from corrobora.jobs.status import spent
from corrobora.jobs.tables import jobs, replies
from corrobora.results import Usage
from corrobora.store import StoreUnreachableError
from corrobora.tools.cache import Cache

current_input: ContextVar[tuple[str, int] | None] = ContextVar("current_input", default=None)


@dataclass(frozen=True)
class JobBudget:
    """What is set aside counts as spent until it is settled, so a crash cannot break a limit."""

    shift: Shift
    job: str
    limits: Limits

    def reserve(self, most: Usage) -> None:
        self.shift.patiently(lambda: self._add(most, self.limits))

    def settle(self, reserved: Usage, used: Usage) -> None:
        # Not repeated: a commit whose answer was lost would be given back twice.
        with suppress(StoreUnreachableError):
            self._add(used - reserved, Limits())

    def _add(self, usage: Usage, limits: Limits) -> None:
        with self.shift.store.write() as connection:
            mine = jobs.c.id == self.job
            so_far = sa.select(*jobs.c[*Usage.model_fields]).where(mine).with_for_update(key_share=True)
            if (row := connection.execute(so_far).first()) is None:
                raise FatalError("The job was deleted.")
            limits.admit(total := spent(row) + usage)
            connection.execute(jobs.update().where(mine).values(total.model_dump()))


@dataclass(frozen=True)
class SharedReplies:
    """This machine's cache, backed by the database, where a worker that takes over finds the replies.

    They belong to `job`, or else to the input that is being checked, and go when that is done.
    """

    shift: Shift
    local: Cache
    job: str | None = None

    def get(self, key: object) -> Any:
        if (value := self.local.get(key)) is not None or not (owner := self._owner()):
            return value

        def read() -> Any:
            with self.shift.store.read() as connection:
                wanted = (replies.c.job == owner[0]) & (replies.c.key == _digest(key))
                return connection.scalar(sa.select(replies.c.value).where(wanted))

        return self.shift.patiently(read)

    def put(self, key: object, value: object) -> None:
        self.local.put(key, value)
        if not (owner := self._owner()):
            return
        store, row = (
            self.shift.store,
            {"job": owner[0], "number": owner[1], "key": _digest(key), "value": value},
        )

        def write() -> None:
            with store.write() as connection:
                job = sa.select(jobs.c.id).where(jobs.c.id == owner[0])
                if connection.scalar(job.with_for_update(read=True, key_share=True)):
                    connection.execute(store.insert(replies).on_conflict_do_nothing(), row)

        self.shift.patiently(write)

    def _owner(self) -> tuple[str, int | None] | None:
        return (self.job, None) if self.job else current_input.get()


def _digest(key: object) -> str:
    return hashlib.sha256(json.dumps(key, sort_keys=True).encode()).hexdigest()
