"""The workshops that a worker keeps open. Use them from the graphs' loop."""

import asyncio
import json
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from corrobora.agents.inquiry import Places
from corrobora.agents.workshop import Workshop, reply_cache
from corrobora.budget import Limits
from corrobora.jobs.captured import restore
from corrobora.jobs.shift import Shift
from corrobora.jobs.spending import JobBudget, SharedReplies

_KEPT_IDLE = 2
_FRESH_SECONDS = 10


@dataclass
class Bench:
    workshop: Workshop
    users: int = 0
    _looked: tuple[str, float, asyncio.Future[Places]] | None = None
    _loaded: asyncio.Future[Any] | None = None

    async def ready(self, job: str, *, needs_sources: bool) -> Places:
        """Raises what keeps this machine from serving the job: its sources, a key or a model."""
        self.workshop.warm_up()
        places = await self._places(job) if needs_sources else Places()
        if self._loaded is None or (self._loaded.done() and self._loaded.exception()):
            models, pair = self.workshop.models, [("a", "a")]
            self._loaded = asyncio.gather(models.reranker(pair), models.nli(pair))
        await asyncio.shield(self._loaded)
        return places

    async def _places(self, job: str) -> Places:
        """Looking for changed sources takes long in a large archive, so neighbours share one look."""
        looked, now = self._looked, time.monotonic()
        if (
            not looked
            or looked[0] != job
            or (looked[2].done() and (now > looked[1] or looked[2].exception()))
        ):
            looked = self._looked = job, now + _FRESH_SECONDS, asyncio.ensure_future(self.workshop.places())
        return await asyncio.shield(looked[2])


class Workshops:
    """Jobs with the same settings share one, and so share batches and the pace of requests."""

    def __init__(self, shift: Shift) -> None:
        self._shift = shift
        self._open: dict[str, Bench] = {}

    async def take(self, job: str, captured: Mapping[str, Any]) -> Bench:
        # One LLM call serves many claims and is charged to one budget, so such a job has its own.
        key = job if captured["llm"]["model"] else json.dumps(captured, sort_keys=True)
        bench = self._open.pop(key) if key in self._open else Bench(self._build(job, captured))
        self._open[key] = bench  # Last, as the most recently used.
        bench.users += 1
        return bench

    async def give_back(self, bench: Bench) -> None:
        bench.users -= 1
        idle = [key for key, one in self._open.items() if not one.users][:-_KEPT_IDLE]
        for old in [self._open.pop(key) for key in idle]:
            await old.workshop.aclose()

    async def aclose(self) -> None:
        while self._open:
            await self._open.popitem()[1].workshop.aclose()

    def _build(self, job: str, captured: Mapping[str, Any]) -> Workshop:
        shift = self._shift
        settings = restore(captured, shift.settings)
        limits = Limits(settings.llm.max_calls, settings.llm.max_tokens, settings.llm.max_dollars)
        workshop = Workshop(settings, shift.progress, budget=JobBudget(shift, job, limits))
        if workshop.llm:
            workshop.llm._cache = SharedReplies(shift, reply_cache(settings), job)
        if settings.web:
            memo: Any = workshop.web.services.memo
            memo._cache = SharedReplies(shift, memo._cache)
        return workshop
