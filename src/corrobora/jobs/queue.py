"""Put work on the DBOS queue, in the same transaction as the rows that describe it."""

import logging
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal

import sqlalchemy as sa
from dbos import DBOS, DBOSClient, DBOSPortableJSONSerializer

from corrobora.jobs.inputs import Input
from corrobora.jobs.tables import State, inputs, jobs
from corrobora.store import Store

NAME = "corrobora"
VERSION = "jobs-1"
"""Started workflows resume only under the same version. Change it only with the order of their steps."""

Workflow = Literal["check", "look"]
_PAGE = 500


class Queue:
    def __init__(self, store: Store) -> None:
        self.store = store
        # Its messages hold statements with the user's text. What matters is raised, and told by us.
        logger = logging.getLogger("dbos")
        logger.disabled = True
        # Without a handler it adds one for stderr, and flushes that stream even after it was closed.
        logger.handlers = logger.handlers or [logging.NullHandler()]
        with store.explaining():
            DBOS.migrate(store.engine.url.render_as_string(hide_password=False))
            self.client = DBOSClient(
                system_database_engine=store.engine,
                serializer=DBOSPortableJSONSerializer(),
                application_name=NAME,
                retry_connection_errors=False,
            )

    def enqueue(
        self, connection: sa.Connection, name: Workflow, job: str, number: int, turn: int, delay: float = 0
    ) -> None:
        options: Any = {
            "workflow_name": name,
            "queue_name": NAME,
            "workflow_id": f"{job}-{name}-{number}-{turn}",
            "app_version": VERSION,
            # A feed moves on, so a look at it does not wait behind ten thousand articles.
            "priority": 1 if name == "look" else 2,
        }
        if delay:
            options["delay_seconds"] = delay
        self.client.enqueue_in_transaction(connection, options, job, number, turn)

    def add(self, job: str, found: Sequence[Input]) -> None:
        """Append the inputs that the job does not have yet, unless it was cancelled or deleted."""
        with self.store.write() as connection:
            is_live = (jobs.c.id == job) & ~jobs.c.is_cancelled
            first = connection.scalar(sa.select(jobs.c.inputs).where(is_live).with_for_update(key_share=True))
            if first is None:
                return
            keys = sa.select(inputs.c.key).where(inputs.c.job == job)
            known = set(connection.scalars(keys.where(inputs.c.key.in_([one.key for one in found]))))
            new = list({one.key or at: one for at, one in enumerate(found) if one.key not in known}.values())
            for number, one in enumerate(new, first):
                given = one.model_dump(
                    exclude_defaults=True, exclude={"key", "path", "image_paths"}, mode="json"
                )
                path = [one.path, *one.image_paths] if one.image_paths else one.path
                row = {"job": job, "number": number, "key": one.key, "path": path, "given": given}
                connection.execute(inputs.insert(), row | {"state": State.OPEN})
                self.enqueue(connection, "check", job, number, 0)
            total = jobs.c.total + sum(one.size for one in new)
            connection.execute(jobs.update().where(is_live).values(inputs=first + len(new), total=total))

    def cancel(self, job: str) -> None:
        self._drain(self.client.cancel_workflows, job, ["ENQUEUED", "DELAYED", "PENDING"])

    def resume(self, job: str) -> None:
        self._drain(lambda ids: self.client.resume_workflows(ids, queue_name=NAME), job, ["CANCELLED"])

    def delete(self, job: str) -> None:
        self._drain(self.client.delete_workflows, job, None)

    def forget_finished(self) -> None:
        """Their steps only repeat what is now in the job's own rows."""
        with self.store.explaining():
            if finished := self._list(status=["SUCCESS"], limit=_PAGE):
                self.client.delete_workflows([workflow.workflow_id for workflow in finished])

    def executors(self) -> set[str]:
        """The workers that hold a workflow."""
        with self.store.explaining():
            return {workflow.executor_id for workflow in self._list(status=["PENDING"])}

    def is_empty(self) -> bool:
        """Whether nothing waits for a worker."""
        with self.store.explaining():
            return not self._list(status=["ENQUEUED"], limit=1)

    def count_steps(self, workflow: str) -> int:
        with self.store.explaining():
            return len(self.client.list_workflow_steps(workflow, load_output=False))

    def _drain(self, act: Callable[[list[str]], object], job: str, status: list[str] | None) -> None:
        """`act` must take the workflows out of `status`."""
        with self.store.explaining():
            for page in self._pages(job, status):
                act(page)

    def _pages(self, job: str, status: list[str] | None) -> Iterator[list[str]]:
        while found := self._list(workflow_id_prefix=f"{job}-", status=status, limit=10 * _PAGE):
            yield [workflow.workflow_id for workflow in found]

    def _list(self, **wanted: Any) -> list[Any]:
        return self.client.list_workflows(load_input=False, load_output=False, **wanted)
