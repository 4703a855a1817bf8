"""Hold the questions of concurrent claims until they can share a call."""

import asyncio
import contextvars
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

Item = TypeVar("Item")

_GRACE_SECONDS = 0.1
_LONGEST_WAIT_SECONDS = 60.0
_ASKER: contextvars.ContextVar[object] = contextvars.ContextVar("asker", default=None)


class Gatherer(Generic[Item]):
    """A full batch leaves at once. The others leave together when no asker could still add to them.

    So the number of calls follows from the work, and not from how fast the local models are.
    """

    def __init__(self, send: Callable[[list[Item]], Awaitable[None]]) -> None:
        self._send = send
        self._queues: dict[Hashable, list[Item]] = {}
        self._askers: set[object] = set()
        self._waiting: Counter[object] = Counter()
        self._sending: set[asyncio.Task[None]] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._deadline = 0.0

    @contextmanager
    def asker(self) -> Iterator[None]:
        """Around work that may ask something, so that others' questions wait for it."""
        me = object()
        token = _ASKER.set(me)
        self._askers.add(me)
        self._reconsider()
        try:
            yield
        finally:
            _ASKER.reset(token)
            self._askers.remove(me)
            self._reconsider()

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Around the wait for an answer."""
        me = _ASKER.get()
        self._waiting += Counter([me])
        self._reconsider()
        try:
            yield
        finally:
            self._waiting -= Counter([me])
            self._reconsider()

    def add(self, kind: Hashable, item: Item, most: int) -> None:
        if not self._queues:
            self._deadline = asyncio.get_running_loop().time() + _LONGEST_WAIT_SECONDS
        queue = self._queues.setdefault(kind, [])
        queue.append(item)
        if len(queue) >= most:
            self._start(self._queues.pop(kind))
        self._reconsider()

    async def aclose(self) -> None:
        self._queues.clear()
        for task in self._sending:
            task.cancel()
        await asyncio.gather(*self._sending, return_exceptions=True)

    def _reconsider(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._queues:
            loop = asyncio.get_running_loop()
            may_grow = self._sending or self._askers - self._waiting.keys()
            when = self._deadline if may_grow else min(self._deadline, loop.time() + _GRACE_SECONDS)
            self._timer = loop.call_at(when, self._flush)

    def _flush(self) -> None:
        while self._queues:
            self._start(self._queues.popitem()[1])

    def _start(self, batch: list[Item]) -> None:
        async def send() -> None:
            try:
                await self._send(batch)
            finally:
                self._sending.discard(task)
                self._reconsider()

        # A shared call belongs to no one asker's context.
        task = asyncio.create_task(send(), context=contextvars.Context())
        self._sending.add(task)
