"""The workflow that takes one look at a watched feed or folder, and queues the next."""

import sqlalchemy as sa

from corrobora.errors import CorroboraError, StoreError
from corrobora.jobs.captured import restore
from corrobora.jobs.inputs import Collector
from corrobora.jobs.shift import Shift, halt
from corrobora.jobs.submission import batches
from corrobora.jobs.tables import inputs, jobs, watches

_SETTLED_SECONDS = 2


async def look(shift: Shift, job: str, number: int, turn: int) -> None:
    try:
        await shift.stored(lambda: _look(shift, job, number, turn))
    except StoreError:
        await halt()


def _look(shift: Shift, job: str, number: int, turn: int) -> None:
    """Needs no steps: looking twice adds nothing."""
    store = shift.store
    current = (watches.c.job == job) & (watches.c.number == number) & (watches.c.round == turn)
    with store.read() as connection:
        watch = connection.execute(sa.select(watches, jobs.c.settings).join(jobs).where(current)).first()
    if watch is None:
        return

    def is_known(key: str) -> bool:
        with store.read() as connection:
            return connection.scalar(sa.select(1).where(inputs.c.job == job, inputs.c.key == key)) is not None

    problem = None
    try:
        settings = restore(watch.settings, shift.settings)
        collector = Collector(settings, lambda _: None, is_known, _SETTLED_SECONDS)
        for batch in batches(collector.watched(watch.place)):
            shift.queue.add(job, batch)
    except StoreError:
        raise
    except Exception as error:  # The watch must go on, whatever one look met.
        problem = str(error) if isinstance(error, CorroboraError) else repr(error)
        if problem != watch.problem:
            shift.tell(f"Job {job}: {problem}")
    with store.write() as connection:
        is_live = (jobs.c.id == job) & ~jobs.c.is_cancelled
        if connection.scalar(sa.select(jobs.c.id).where(is_live).with_for_update(key_share=True)):
            later = {"round": turn + 1, "problem": problem, "due": store.now + watch.seconds}
            if connection.execute(watches.update().where(current).values(later)).rowcount:
                shift.queue.enqueue(connection, "look", job, number, turn + 1, watch.seconds)
