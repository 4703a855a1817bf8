"""Write a job's results as `check` and `verify` write theirs."""

from corrobora.cli.exits import Status, tell
from corrobora.cli.options import CheckOptions
from corrobora.cli.session import open_writer
from corrobora.errors import CheckError
from corrobora.jobs import Jobs


def write_results(jobs: Jobs, job: str, options: CheckOptions) -> None:
    status = jobs.status(job)
    precious = [*jobs.files(job), *filter(None, [options.config])] if options.output else []
    with open_writer(options, jobs.max_claims(job), precious) as writer:
        for outcome in jobs.results(job):
            if outcome.report:
                writer.write_report(outcome.name, outcome.report)
            elif outcome.claim:
                writer.write_claim(outcome.claim, outcome.id)
            else:
                writer.fail_input(outcome.name, CheckError(outcome.error))
            writer.fail_missed_sources(outcome.missed_sources)
        if left := status.total - status.done - status.failed:
            tell(f"Job {job} is {status.state}: {left:,} of {status.total:,} are not checked yet.")
            if writer.fail_on:  # Or a script would take the unchecked rest for clean.
                writer.statuses.add(Status.INCOMPLETE)
