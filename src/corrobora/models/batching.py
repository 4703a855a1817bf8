"""Gather the calls that many claims make to one model, and run them together."""

import asyncio
import threading
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import Generic, TypeVar

import numpy as np

from corrobora.errors import ModelError

Item = TypeVar("Item", bound=Hashable)
Result = TypeVar("Result")

# One thread for all models: each call already uses every core.
_WORKER = ThreadPoolExecutor(1, thread_name_prefix="corrobora-models")
# Small enough that results and Ctrl-C are not kept waiting.
_BATCH_ITEMS = 32


async def on_model_thread(work: Callable[[], Result]) -> Result:
    """For a model whose calls cannot be gathered: it takes turns with the others, off the event loop."""
    return await asyncio.wrap_future(_WORKER.submit(copy_context().run, work))


class BatchedModel(Generic[Item]):
    """A model that loads at first use and can be called from any thread or event loop."""

    def __init__(self, name: str, load: Callable[[], Callable[[Sequence[Item]], np.ndarray]]) -> None:
        self.name = name
        self._load = load
        self._loaded: Future[Callable[[Sequence[Item]], np.ndarray]] | None = None
        self._waiting: list[tuple[Sequence[Item], Future[np.ndarray]]] = []
        self._lock = threading.Lock()

    def preload(self) -> Future[Callable[[Sequence[Item]], np.ndarray]]:
        """Start loading, so that it overlaps with reading and indexing."""
        with self._lock:
            if self._loaded is None:
                self._loaded = _WORKER.submit(self._load)
            return self._loaded

    async def unbatched(self) -> Callable[[Sequence[Item]], np.ndarray]:
        """The model itself, for one so light that it need not wait its turn."""
        return await asyncio.shield(asyncio.wrap_future(self.preload()))

    def forget_failure(self) -> None:
        """Let a load that failed be tried again. Until then it fails at once, not once for each claim."""
        with self._lock:
            if self._loaded and self._loaded.done() and self._loaded.exception() and not self._waiting:
                self._loaded = None

    async def __call__(self, items: Sequence[Item]) -> np.ndarray:
        return _joined(await asyncio.gather(*map(asyncio.wrap_future, self._submit(items))))

    def run(self, items: Sequence[Item]) -> np.ndarray:
        """The same call, for code that is not asynchronous."""
        futures = self._submit(items)
        try:
            return _joined([future.result() for future in futures])
        finally:
            for future in futures:
                future.cancel()

    def _submit(self, items: Sequence[Item]) -> list[Future[np.ndarray]]:
        calls = [
            (items[start : start + _BATCH_ITEMS], Future[np.ndarray]())
            for start in range(0, len(items), _BATCH_ITEMS)
        ]
        with self._lock:
            self._waiting += calls
        for _ in calls:
            self.preload()
            _WORKER.submit(self._run_batch)
        return [future for _, future in calls]

    def _run_batch(self) -> None:
        calls: list[tuple[Sequence[Item], Future[np.ndarray]]] = []
        with self._lock:
            loaded = self._loaded
            while self._waiting and sum(len(items) for items, _ in calls) < _BATCH_ITEMS:
                call = self._waiting.pop(0)
                if call[1].set_running_or_notify_cancel():
                    calls.append(call)
        if not calls or loaded is None:
            return
        try:
            distinct = list(dict.fromkeys(item for items, _ in calls for item in items))
            outputs = loaded.result()(distinct)
            if not np.isfinite(outputs).all():
                raise ArithmeticError("its output is not a number; try models.precision = float32")
            known = dict(zip(distinct, outputs, strict=True))
            results = [np.array([known[item] for item in items]) for items, _ in calls]
        except Exception as error:  # Whatever went wrong, the callers must hear of it rather than wait.
            failure = error if isinstance(error, ModelError) else ModelError(f"{self.name} failed: {error}")
            for _, future in calls:
                future.set_exception(failure)
        else:
            for (_, future), result in zip(calls, results, strict=True):
                future.set_result(result)


def _joined(parts: Sequence[np.ndarray]) -> np.ndarray:
    return np.concatenate(parts) if parts else np.empty(0, dtype=np.float32)
