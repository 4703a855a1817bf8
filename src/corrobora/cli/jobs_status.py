"""A job's status in words."""

from corrobora.jobs import JobStatus
from corrobora.reports.plain import plain


def describe_briefly(job: JobStatus) -> str:
    parts = [f"{job.done:,} of {job.total:,} done", f"{job.failed:,} failed" if job.failed else ""]
    if job.seconds_left is not None:
        parts.append(f"about {_duration(job.seconds_left)} left")
    when = job.submitted.astimezone()
    return f"{job.id}  {when:%Y-%m-%d %H:%M}  {job.state:<10}  {', '.join(filter(None, parts))}"


def describe(job: JobStatus) -> str:
    usage = job.usage
    spending = [f"{usage.searches:,} searches", f"{usage.llm_calls:,} LLM calls"]
    if tokens := usage.input_tokens + usage.output_tokens:
        spending.append(f"{tokens:,} tokens")
    if usage.dollars is not None:
        spending.append(f"${usage.dollars:,.4f}")
    lines = [f"Verdicts: {job.claims:,}", f"Spent: {', '.join(spending)}"]
    if job.state in ("queued", "running", "watching"):
        lines.append(f"Workers: {job.workers or 'none. Start one with `corrobora jobs work`.'}")
    if job.state == "submitting":
        lines.append(
            "Not all of its inputs are in. If `submit` was killed, delete the job and submit it again."
        )
    lines += [f"Watching {one.place}{f': {one.problem}' if one.problem else ''}" for one in job.watching]
    for failure in job.failures:
        cause = failure.error if failure.name in failure.error else f"{failure.name}: {failure.error}"
        again = " (workers will try again)" if failure.will_retry and job.state != "cancelled" else ""
        lines.append(f"Failed: {cause}{again}")
    if job.failed:
        lines.append(f"`corrobora jobs retry {job.id}` queues what failed; `jobs results` lists all of it.")
    return "\n  ".join([describe_briefly(job), *map(plain, lines)])


def _duration(seconds: float) -> str:
    for unit, length in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.0f} {unit}"
    return f"{max(2, seconds):.0f} seconds"
