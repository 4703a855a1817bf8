"""Write a job's results as `check` and `verify` write theirs."""

from pathlib import Path
from typing import Any, cast

from corrobora.cli.exits import Status, tell, worst
from corrobora.cli.options import CheckOptions
from corrobora.cli.output import open_output
from corrobora.cli.progress import ProgressDisplay
from corrobora.cli.session import Session, _format, _verdicts
from corrobora.errors import CheckError
from corrobora.jobs import Jobs


def write_results(jobs: Jobs, job: str, options: CheckOptions) -> Status:
    fail_on, status = _verdicts(options.fail_on or []), jobs.status(job)
    precious: list[Path] = [*jobs.files(job), *filter(None, [options.config])] if options.output else []
    with open_output(options.output, precious) as output:
        session = Session(cast(Any, None), None, ProgressDisplay(), _format(options, output), output, fail_on)
        for outcome in jobs.results(job):
            if outcome.report:
                session.write_report(outcome.name, outcome.report)
            elif outcome.claim:
                session.write_claim(outcome.claim, outcome.id)
            else:
                session.fail_input(outcome.name, CheckError(outcome.error))
    if left := status.total - status.done - status.failed:
        tell(f"Job {job} is {status.state}: {left:,} of {status.total:,} are not checked yet.")
        if fail_on:  # Or a script would take the unchecked rest for clean.
            session.statuses.add(Status.INCOMPLETE)
    return worst(session.statuses)
