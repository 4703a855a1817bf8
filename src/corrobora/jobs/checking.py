"""The workflow of one input: a step for its claims, a step for each claim, and its report."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import sqlalchemy as sa
from dbos import DBOS, PortableWorkflowError

from corrobora.agents.inquiry import Places
from corrobora.budget import Setback, current_ledger, metered
from corrobora.errors import CheckError, CorroboraError, FatalError, StoreError
from corrobora.jobs.inputs import Input
from corrobora.jobs.outcomes import Outcome
from corrobora.jobs.rounds import Round, Unfinished
from corrobora.jobs.shift import Shift, halt
from corrobora.jobs.spending import JobLedger
from corrobora.jobs.steps import Checked, Plan, Step, Steps, listed_outcomes
from corrobora.jobs.workshops import Bench, Workshops
from corrobora.results import Claim
from corrobora.running import start

Result = TypeVar("Result")
Kind = TypeVar("Kind", bound=Step)

# Deaths in a row with no step finished between them.
DEATHS_TOGETHER = 2
DEATHS_ALONE = 4
_RATE_LIMIT_WAITS = 6
_REST_SECONDS = 1


async def check_input(shift: Shift, workshops: Workshops, this: Round) -> None:
    try:
        if row := await shift.stored(this.load):
            ledger = JobLedger(workshops.clerk, this.job, this.number)
            await _Check(shift, this, row, Input.model_validate(row.given), ledger).run(workshops)
    except (StoreError, sa.exc.DBAPIError) as error:
        await _stop_the_worker(shift, this, error)
    except Exception as error:  # A fault of ours on one article must not leave it open for ever.
        if row := await shift.stored(this.load):
            failure = _message(error)
            given, left = Input.model_validate(row.given), Unfinished.model_validate(row.unfinished or {})
            outcomes = listed_outcomes(given, [Checked(error=failure)] * len(given.claims))
            await shift.stored(
                lambda: this.finish(outcomes or [Outcome(name=given.name, error=failure)], left, None)
            )


async def _stop_the_worker(shift: Shift, this: Round, error: StoreError | sa.exc.DBAPIError) -> None:
    try:
        if await shift.stored(this.load) is None:
            return  # The job was deleted under its steps.
        with shift.store.explaining():
            raise error
    except StoreError as fault:
        if not shift.stopping.is_set():
            shift.fault = fault
        await halt()


def _message(error: Exception) -> str:
    return str(error) if isinstance(error, CorroboraError) else f"Corrobora failed on this: {error!r}"


@dataclass
class _Check:
    shift: Shift
    round: Round
    row: sa.Row[*tuple[Any, ...]]
    given: Input
    ledger: JobLedger
    steps: Steps | None = None
    refusal: str | None = None
    """Why no further step is run. Those that are on record are still gathered."""
    is_unable: bool = False
    """Whether the refusal is this worker's own, so that another or a later one may do better."""
    work: Unfinished = field(default_factory=Unfinished)

    async def run(self, workshops: Workshops) -> None:
        this, bench = self.round, None
        self.work = Unfinished.model_validate(self.row.unfinished or {})
        if self.given.error:
            await self._finish([Outcome(name=self.given.name, error=self.given.error)])
            return
        try:
            try:
                bench = await self._on_graphs(partial(workshops.take, this.job, self.row.settings))
                self.steps = Steps(self.given, self.row.date, bench.workshop, await self._places(bench))
            except CorroboraError as error:
                self._give_up(error)
            await self._run_at_risk()
        finally:
            if bench:
                start(partial(workshops.give_back, bench))

    async def _places(self, bench: Bench) -> Places:
        ready = partial(bench.ready, self.round.job, needs_sources=self.given.needs_sources)
        if (places := await self._on_graphs(ready)).failures:
            await self.shift.stored(self.round.load)  # Waits for the database, which holds the corrections.
            if (places := await self._on_graphs(ready)).failures:
                raise CheckError(" ".join(places.failures))
        return places

    async def _run_at_risk(self) -> None:
        """From here on, a worker's death may be this input's doing."""
        shift, this, workflow = self.shift, self.round, DBOS.workflow_id or ""
        recorded = await shift.stored(lambda: shift.queue.count_steps(workflow)) if self.row.starts else 0
        deaths = min(self.row.starts, 1) if recorded > self.row.steps else self.row.starts
        if deaths >= DEATHS_TOGETHER + DEATHS_ALONE:
            self.is_unable, self.refusal = (
                False,
                (
                    f"Set aside: the worker died {deaths} times in a row on this, {DEATHS_ALONE} of them "
                    "with nothing else under way. It may need more memory than the worker has."
                ),
            )
            shift.tell(f"{self.given.name}: {self.refusal}")
        async with shift.gate.enter(alone=deaths >= DEATHS_TOGETHER and not self.refusal):
            await shift.halt_if_stopping()
            shift.held[this.job, this.number] = 0
            try:
                await shift.stored(lambda: this.begin(deaths, recorded))
                # A new round would forget the deaths.
                is_left = not await self._run_steps(may_give_away=not deaths) or (
                    self.is_unable and await shift.stored(self._leave)
                )
                if not is_left:
                    await self._finish(await self._outcomes())
            finally:
                del shift.held[this.job, this.number]
        if is_left:
            await asyncio.sleep(_REST_SECONDS)  # Or this worker would take it back at once.
        elif not self.refusal:
            shift.unable.pop(this.job, None)

    async def _run_steps(self, *, may_give_away: bool) -> bool:
        """False when the claims went to a worker that has more room for them."""
        given, work, workflow, steps = self.given, self.work, DBOS.workflow_id or "", 0
        if given.claims:
            work.plan = Plan(claims=[Claim(text=row.text) for row in given.claims])
            work.checked = work.checked or [Checked(error=row.error) for row in given.claims]
        elif work.plan is None or work.plan.error:
            work.plan = await self._step(Plan, Steps.plan, DBOS.reserve_step())
            work.checked, steps = [Checked() for _ in work.plan.claims], 1
        plan = work.plan
        hopeless = {at for at, row in enumerate(given.claims) if row.error}
        wanted = [
            at for at, one in enumerate(work.checked) if (one.error or not one.result) and at not in hopeless
        ]
        wanted.sort(key=lambda at: -(plan.claims[at].worthiness or 0))

        def give_away() -> bool:
            queue = self.shift.queue
            return (
                self.round.has_a_taker(self.shift.name, with_room=True)
                and queue.is_empty()
                and may_give_away
                and queue.count_steps(workflow) == steps  # No claim is on record from before a restart.
                and self.round.leave_to_others(work)
            )

        if wanted and not await self.shift.line.admit(len(wanted), lambda: self.shift.stored(give_away)):
            return False
        # Steps are known by their order, which is fixed here, before they overlap.
        checks = [self._check_claim(plan, at, DBOS.reserve_step()) for at in wanted]
        for ending in await asyncio.gather(*checks, return_exceptions=True):
            if ending is not None:
                raise ending
        return True

    def _leave(self) -> bool:
        has_a_taker = self.round.has_a_taker(self.shift.name, with_room=False)
        return has_a_taker and self.round.leave_to_others(self.work, delay=_REST_SECONDS)

    async def _outcomes(self) -> list[Outcome]:
        given, work, plan = self.given, self.work, self.work.plan or Plan()
        if given.claims:
            return listed_outcomes(given, work.checked)
        if plan.error or self.steps is None or (self.refusal and not self.is_unable):
            return [Outcome(name=given.name, error=self.refusal or plan.error)]
        return [await self._on_graphs(partial(self.steps.report, plan, work.checked))]

    async def _check_claim(self, plan: Plan, position: int, reserved: Any) -> None:
        try:
            checked = await self._step(Checked, lambda steps: steps.check(plan, position), reserved)
        finally:
            self.shift.line.release()
        self.work.checked[position] = _with_cost_of(self.work.checked[position], checked)
        if checked.result and checked.result.verdict:
            self.shift.held[self.round.job, self.round.number] += 1
            self.shift.count_claim()

    async def _step(self, kind: type[Kind], run: Callable[[Steps], Awaitable[Kind]], reserved: Any) -> Kind:
        async def step() -> dict[str, Any]:
            outcome = await self._attempt(kind, run)
            # Waiting here holds a slot, which keeps the rest of the queue from meeting the limit too.
            for wait in range(_RATE_LIMIT_WAITS):
                if self.refusal or outcome.setback is not Setback.RATE_LIMIT:
                    break
                await asyncio.sleep(self.shift.settings.jobs.retry_seconds * 2**wait)
                await self.shift.halt_if_stopping()
                if not await self.shift.stored(self.round.is_wanted):
                    break
                outcome = _with_cost_of(outcome, await self._attempt(kind, run))
            if outcome.error or self.shift.fault:
                await self.shift.halt_if_stopping()  # The stop itself may be the cause.
            return outcome.model_dump(mode="json", exclude_defaults=True)

        async with self.shift.step():
            try:
                recorded = await reserved.run_async({"name": kind.__name__}, step)
            except PortableWorkflowError:
                # A step's own failures are data. This is a failed write of its result, as on a full disk.
                recorded = await step()
        return kind.model_validate(recorded)

    async def _attempt(self, kind: type[Kind], run: Callable[[Steps], Awaitable[Kind]]) -> Kind:
        async def attempt(steps: Steps) -> Kind:
            with metered() as meter:
                try:
                    outcome = await run(steps)
                except FatalError:
                    raise
                except Exception as error:
                    outcome = kind(error=_message(error))
            if outcome.error or outcome.notes:  # Otherwise the step did well without that service.
                outcome.setback = meter.setback
            return outcome

        try:
            if self.steps and not self.refusal:
                return await self._on_graphs(partial(attempt, self.steps))
        except FatalError as error:
            self._give_up(error)
        return kind(error=self.refusal)

    async def _finish(self, outcomes: list[Outcome]) -> None:
        may_pass = any(step.error and step.setback for step in (self.work.plan, *self.work.checked) if step)
        pause = self.shift.settings.jobs.retry_seconds if self.is_unable or may_pass else None
        await self.shift.stored(lambda: self.round.finish(outcomes, self.work, pause))

    def _give_up(self, error: CorroboraError) -> None:
        shift, job = self.shift, self.round.job
        self.is_unable, self.refusal = True, f"The worker {shift.name} could not check this: {error}"
        if shift.unable.get(job) != str(error):
            shift.unable[job] = str(error)
            shift.tell(f"This worker cannot serve job {job}, and gives no verdicts for it: {error}")

    async def _on_graphs(self, work: Callable[[], Awaitable[Result]]) -> Result:
        async def for_this_input() -> Result:
            current_ledger.set(self.ledger)
            return await work()

        return await asyncio.wrap_future(start(for_this_input, tracing=self.shift.settings.tracing))


def _with_cost_of(earlier: Kind, later: Kind) -> Kind:
    """What an attempt that failed has cost stays on the bill."""
    later.usage += earlier.usage
    if isinstance(earlier, Checked) and isinstance(later, Checked) and earlier.result and later.result:
        later.result.usage += earlier.result.usage
    return later
