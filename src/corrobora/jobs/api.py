"""The Python interface to jobs."""

import datetime as dt
import os
import secrets
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import sqlalchemy as sa

from corrobora.documents import Document
from corrobora.errors import UsageError
from corrobora.jobs.outcomes import Outcome
from corrobora.jobs.status import JobStatus, read_statuses
from corrobora.jobs.tables import SCHEMA, TALLY, State, inputs, jobs, watches
from corrobora.progress import ProgressHook, ignore_progress
from corrobora.requests import ClaimRequest
from corrobora.settings import Settings, load_settings
from corrobora.store import Store

if TYPE_CHECKING:
    from corrobora.jobs.queue import Queue

PathName = str | os.PathLike[str]
Given = PathName | Document | ClaimRequest
_PAGE = 50


class Jobs:
    """The jobs in the database that `settings.jobs.database` names. `tell` hears of problems on the way."""

    def __init__(
        self, settings: Settings | None = None, *, tell: Callable[[str], None] | None = None
    ) -> None:
        self.settings = settings or load_settings()
        self._tell = tell or _log
        self._store = Store(self.settings, SCHEMA)

    def submit(
        self,
        given: Given | Iterable[Given],
        *,
        sources: PathName | Sequence[PathName] | None = None,
        web: bool | None = None,
        llm: str | None = None,
        llm_url: str | None = None,
        date: dt.date | str | None = None,
        images: Sequence[PathName] = (),
        max_searches: int | None = None,
        watch: bool = False,
        progress: ProgressHook = ignore_progress,
    ) -> str:
        """Queue files, folders, URLs, feeds, lists of claims, documents or claims. Returns the job's id.

        `images` go with a single article. With `watch`, workers keep adding what is new in the feeds
        and folders until the job is cancelled.
        """
        from corrobora.jobs.submission import Submission

        changes: dict[str, object] = {"llm": self.settings.llm.naming(llm, llm_url)}
        if web is not None:
            changes["web"] = web
        if sources is not None:
            paths = [sources] if isinstance(sources, str | os.PathLike) else sources
            changes["sources"] = [Path(path).expanduser() for path in paths]
        many = [given] if isinstance(given, str | os.PathLike | Document | ClaimRequest) else list(given)
        job = secrets.token_hex(5)
        settings = self.settings.model_copy(update=changes)
        submission = Submission(job, settings, self._queue, self._tell, images, _limit(max_searches))
        try:
            submission.store(many, date, watch, progress)
        except BaseException:
            self._remove(job)
            raise
        return job

    def work(
        self,
        *,
        until_idle: bool = False,
        stop: threading.Event | None = None,
        progress: ProgressHook = ignore_progress,
    ) -> None:
        """Check what is queued, until `stop` is set or it is interrupted. One worker to a process."""
        self._preload_models(progress)
        from corrobora.jobs.worker import Worker

        Worker(self.settings, self._queue, self._tell, progress).run(stop or threading.Event(), until_idle)

    def status(self, job: str) -> JobStatus:
        if not (found := read_statuses(self._store, job)):
            raise UsageError(f"There is no job {job} in {self._store.name}.")
        return found[0]

    def statuses(self) -> list[JobStatus]:
        """Of every job, oldest first."""
        return read_statuses(self._store)

    def results(self, job: str) -> Iterator[Outcome]:
        """What is finished so far, in the order submitted."""
        self.status(job)
        return self._outcomes(job)

    def files(self, job: str) -> list[Path]:
        """The job's sources and input files, and the database's own: what no output should replace."""
        named = sa.select(inputs.c.path).where(inputs.c.job == job)
        settings = self._captured(job)
        paths = {*settings.get("sources", ()), settings.get("rules")}
        with self._store.read() as connection:
            for found in connection.scalars(named):
                paths.update(found if isinstance(found, list) else [found])
        return [Path(path) for path in (*paths, self._store.is_sqlite and self._store.name) if path]

    def max_claims(self, job: str) -> int:
        """How many claims of each article the job checks."""
        return int(self._captured(job).get("max_claims", self.settings.max_claims))

    def cancel(self, job: str) -> None:
        """Stop the work and the watching. The results so far stay, and `retry` takes up the rest."""
        self.status(job)
        with self._store.write() as connection:
            connection.execute(jobs.update().where(jobs.c.id == job).values(is_cancelled=True))
        self._queue.cancel(job)

    def retry(self, job: str, *, max_searches: int | None = None) -> int:
        """Queue again what failed or was cancelled, and return how many articles and claims are now open.

        `max_searches` takes the place of the job's limit.
        """
        self.status(job)
        queue, mine = self._queue, inputs.c.job == job
        with self._store.write() as connection:
            connection.execute(sa.select(jobs.c.id).where(jobs.c.id == job).with_for_update(key_share=True))
            connection.execute(inputs.update().where(mine, inputs.c.state == State.OPEN).values(starts=0))
            failed = mine & (inputs.c.state == State.FAILED)
            rows = connection.execute(
                sa.select(*inputs.c["number", "round", *TALLY]).where(failed).order_by(inputs.c.number)
            ).all()
            for row in rows:
                queue.enqueue(connection, "check", job, row.number, row.round + 1)
            reopened = {
                "state": State.OPEN,
                "round": inputs.c.round + 1,
                "tries": 0,
                "starts": 0,
                "failed": 0,
            }
            connection.execute(inputs.update().where(failed).values(reopened))
            left = jobs.c.failed - sum(row.failed for row in rows)
            limit = jobs.c.max_searches if _limit(max_searches) is None else max_searches
            revived = {"is_cancelled": False, "failed": left, "max_searches": limit}
            connection.execute(jobs.update().where(jobs.c.id == job).values(revived))
            for watch in connection.execute(sa.select(watches).where(watches.c.job == job)).all():
                queue.enqueue(connection, "look", job, watch.number, watch.round + 1)
            again = {"round": watches.c.round + 1, "due": self._store.now}
            connection.execute(watches.update().where(watches.c.job == job).values(again))
        queue.resume(job)
        status = self.status(job)
        return status.total - status.done - status.failed

    def delete(self, job: str) -> None:
        """Remove the job with its articles, results and stored replies."""
        self.cancel(job)
        self._remove(job)

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @cached_property
    def _queue(self) -> "Queue":
        """Reading needs no DBOS, which takes long to import."""
        from corrobora.jobs.queue import Queue

        return Queue(self._store)

    def _preload_models(self, progress: ProgressHook) -> None:
        """The oldest open job's, while the worker starts. What fails here is met again, and told then."""
        from corrobora.jobs.captured import restore
        from corrobora.models import Models

        is_open = ~jobs.c.is_cancelled & (jobs.c.done + jobs.c.failed < jobs.c.total)
        with self._store.read() as connection:
            captured = connection.scalar(
                sa.select(jobs.c.settings).where(is_open).order_by(jobs.c.submitted).limit(1)
            )
        if captured:
            with suppress(UsageError):
                Models(restore(captured, self.settings).models, progress).preload()

    def _captured(self, job: str) -> dict[str, Any]:
        with self._store.read() as connection:
            return connection.scalar(sa.select(jobs.c.settings).where(jobs.c.id == job)) or {}

    def _remove(self, job: str) -> None:
        self._queue.delete(job)
        with self._store.write() as connection:
            connection.execute(jobs.delete().where(jobs.c.id == job))
        if self._store.is_sqlite:
            with self._store.read() as connection:  # The log would keep the text.
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def _outcomes(self, job: str) -> Iterator[Outcome]:
        finished = sa.select(inputs.c.number, inputs.c.outcomes).where(
            inputs.c.job == job, inputs.c.finished.is_not(None)
        )
        last = -1
        while True:
            with self._store.read() as connection:
                page = finished.where(inputs.c.number > last).order_by(inputs.c.number).limit(_PAGE)
                rows = connection.execute(page).all()
            if not rows:
                return
            last = rows[-1].number
            yield from (Outcome.model_validate(outcome) for row in rows for outcome in row.outcomes)


def _limit(searches: int | None) -> int | None:
    if searches is not None and not 0 <= searches < 2**63:
        raise UsageError(f"The limit on searches must be a count, not {searches}.")
    return searches


def _log(message: str) -> None:
    import logging

    logging.getLogger("corrobora.jobs").warning(message)
