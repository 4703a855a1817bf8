import asyncio
import json
import shutil
import subprocess
import sys

import pytest
import sqlalchemy as sa
from support.llm import Status
from support.pictures import encoded, scene

from corrobora import Checker, ClaimRequest, Document, InputError, Settings, UsageError
from corrobora.eval.jobs_rig import articles
from corrobora.jobs.status import Pace
from corrobora.store import Store


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def stored_bytes(home):
    return b"".join(path.read_bytes() for path in (home / "data").glob("corrobora.db*"))


def test_a_job_gives_the_reports_of_check_without_the_files(desk, database):
    files = [desk.write(f"drafts/{n}.md", *desk.claims[9 * n : 9 * n + 9], "Is it so?") for n in range(3)]
    options = ["--sources", desk.folder / "archive", "--date", "2024-05-01", "--max-claims", 8]
    expected = lines(desk.run("check", *files, *options, "--format", "json"))
    assert len({claim["verdict"] for report in expected for claim in report["claims"]}) == 3

    job = desk.run("jobs", "submit", "drafts", *options).stdout.removesuffix("\n")
    shutil.rmtree("drafts")
    assert "0 of 3 done" in desk.run("jobs", "status").stdout
    assert desk.run("jobs", "results", job, "--fail-on", "refuted").exit_code == 3
    assert desk.work() == 0

    def rounded(reports):
        return json.loads(json.dumps(reports), parse_float=lambda text: pytest.approx(float(text), abs=0.011))

    assert lines(desk.run("jobs", "results", job, "--format", "json")) == rounded(expected)
    assert desk.run("jobs", "results", job, "--fail-on", "refuted", "-o", "all.md").exit_code == 1
    assert desk.claims[20] in (desk.folder / "all.md").read_text()
    assert desk.run("jobs", "results", job, "-o", "archive/records.jsonl").exit_code == 2
    (status,) = lines(desk.run("jobs", "status", job, "--format", "json"))
    assert (status["state"], status["done"], status["claims"], status["workers"]) == ("done", 3, 24, 0)


def test_a_gate_fails_when_a_source_could_not_be_read(desk):
    desk.write("archive/cut.pdf", "%PDF-1.4 and no more")
    desk.write("list.jsonl", json.dumps({"claim": desk.claims[0]}))
    desk.write("article.md", desk.claims[1])
    jobs = [
        desk.run("jobs", "submit", name, "--sources", "archive", *more).stdout.strip()
        for name, *more in (["list.jsonl"], ["article.md"], ["list.jsonl", "--exclude", "archive/cut.pdf"])
    ]
    desk.jobs().work(until_idle=True)
    gates = [desk.run("jobs", "results", job, "--fail-on", "disputed") for job in jobs]
    assert [gate.exit_code for gate in gates] == [3, 3, 0]
    assert "cut.pdf could not be read" in gates[0].stderr
    assert desk.run("jobs", "results", jobs[0]).exit_code == 0
    assert desk.run("triage", "add", "--job", jobs[0], "--queue", "--fail-on", "disputed").exit_code == 3


def test_a_gate_accepts_the_job_s_own_limit_on_claims(desk):
    desk.write("article.md", "\n\n".join(desk.claims[:3]))
    job = desk.run("jobs", "submit", "article.md", "--sources", "archive", "--max-claims", "1").stdout.strip()
    desk.jobs().work(until_idle=True)
    gate = desk.run("jobs", "results", job, "--fail-on", "disputed")
    assert (gate.exit_code, "over budget" in gate.stdout) == (0, True)


def test_listed_claims_keep_their_order_ids_and_evidence(desk, database):
    rows = [{"id": n, "claim": claim} for n, claim in enumerate(desk.claims[:10])]
    rows += [{"id": "bad", "claim": ""}, {"id": "own\0", "claim": desk.claims[0], "evidence": []}]
    desk.write("list.jsonl", "\n".join(map(json.dumps, rows)))
    options = ["--sources", "archive", "--format", "json"]
    expected = lines(desk.run("verify", "--batch", "list.jsonl", *options))
    submitted = desk.run("jobs", "submit", "list.jsonl", "--sources", "archive")
    assert "row 11: The claim is empty" in submitted.stderr
    desk.jobs().work(until_idle=True)

    got = lines(desk.run("jobs", "results", submitted.stdout.strip(), "--format", "json"))
    assert [(row["id"], row["verdict"], row["error"]) for row in got] == [
        (row["id"], row["verdict"], row["error"]) for row in expected
    ]
    assert "11 of 12 done, 1 failed" in desk.run("jobs", "status").stdout


def test_a_picture_travels_with_its_article(desk):
    desk.write("post.md", desk.claims[0])
    (desk.folder / "dam.jpg").write_bytes(encoded(scene(1)))
    options = ["post.md", "--image", "dam.jpg", "--sources", "archive"]
    refused = desk.run("jobs", "submit", "post.md", *options)
    assert (refused.exit_code, "goes with one article" in refused.stderr) == (2, True)
    job = desk.run("jobs", "submit", *options).stdout.strip()
    assert desk.run("jobs", "results", job, "-o", "dam.jpg").exit_code == 2
    (desk.folder / "dam.jpg").unlink()
    jobs = desk.jobs()
    jobs.work(until_idle=True)
    (picture,) = (claim for claim in next(jobs.results(job)).claims if claim.tool)
    assert "dam.jpg" in picture.text
    assert picture.verdict


def test_a_job_in_the_first_format_still_resumes(desk, database):
    job = desk.jobs().submit(articles(desk.claims[:4], 2))
    with Store(Settings()) as store, store.write() as connection:
        for table, column in [("jobs", "max_searches"), ("jobs", "pace"), ("job_workers", "has_room")]:
            connection.exec_driver_sql(f"ALTER TABLE {table} DROP COLUMN {column}")
        connection.exec_driver_sql("UPDATE corrobora_versions SET version = 1 WHERE name = 'jobs'")
    jobs = desk.jobs()
    jobs.work(until_idle=True)
    assert (jobs.status(job).state, jobs.status(job).claims) == ("done", 4)


def test_the_time_left_leaves_out_the_hours_without_a_worker():
    evening = Pace().after(started=0, finished=10, size=1).after(started=0, finished=10, size=1)
    morning = evening.after(started=50_000, finished=50_005, size=1)
    assert morning.seconds / morning.size == pytest.approx(5, rel=0.02)


def test_mistakes_leave_no_job(desk):
    draft, jobs = desk.write("draft.md", desk.claims[0]), desk.jobs()
    with pytest.raises(InputError, match="no such file"):
        jobs.submit([draft, "drfat.md"])
    with pytest.raises(InputError, match="source nowhere does not exist"):
        jobs.submit(draft, sources="nowhere")
    with pytest.raises(UsageError, match="nowhere to look"):
        jobs.submit(draft, sources=[])
    with pytest.raises(InputError, match="empty"):
        jobs.submit(desk.write("blank.md"))
    with pytest.raises(InputError, match="not an RSS or Atom feed"):
        jobs.submit(draft, watch=True)
    with pytest.raises(UsageError, match="input_price"):
        desk.jobs(llm={"model": "openai:x", "max_dollars": 1}).submit(draft)
    with pytest.raises(UsageError, match="must be a count"):
        jobs.submit(draft, max_searches=-1)
    assert jobs.statuses() == []
    for command in ("status", "results", "cancel", "retry", "delete"):
        result = desk.run("jobs", command, "0123456789")
        assert result.exit_code == 2
        assert "There is no job 0123456789" in result.stderr


def test_without_the_sources_there_are_no_verdicts_until_a_retry(desk):
    jobs, draft = desk.jobs(), desk.write("draft.md", *desk.claims[:3])
    expected = [claim.verdict for claim in Checker("archive").check(draft).claims]  # Also leaves an index.
    job = jobs.submit(draft)
    shutil.move("archive", "unplugged")
    assert desk.work(CORROBORA_JOBS__RETRY_SECONDS="600") == 0
    assert "cannot serve job" in desk.log
    (outcome,) = jobs.results(job)
    assert outcome.claims == []
    assert "archive does not exist" in outcome.error
    assert jobs.status(job).failures[0].will_retry
    assert desk.run("jobs", "results", job).exit_code == 3

    shutil.move("unplugged", "archive")
    assert jobs.retry(job) == 1
    jobs.work(until_idle=True)
    assert [claim.verdict for outcome in jobs.results(job) for claim in outcome.claims] == expected
    assert (jobs.status(job).state, jobs.status(job).failures) == ("done", [])


def test_retry_repeats_only_the_claims_that_failed(desk, llm, database):
    jobs = desk.jobs(llm=llm.settings(retries=0, cache_days=0))
    job = jobs.submit(Document(text=" ".join(desk.claims[:9])))
    refusal = Status(400, {"error": {"message": "This is no rate limit, and trying again later is useless."}})
    llm.intercept = lambda call: refusal if call.prompt == "judge" else None
    jobs.work(until_idle=True)
    before = next(jobs.results(job)).claims
    failed = [claim.text for claim in before if claim.error]
    assert 0 < len(failed) < 9
    assert (jobs.status(job).state, jobs.status(job).failures[0].will_retry) == ("incomplete", False)

    llm.calls.clear()
    llm.intercept, checked = lambda call: None, []
    jobs.retry(job)
    jobs.work(until_idle=True, progress=lambda update: checked.append(update.task))
    assert checked.count("Claims checked") == len(failed)
    assert {call.prompt for call in llm.calls} == {"judge"}
    assert all(claim.verdict for claim in next(jobs.results(job)).claims)
    status = jobs.status(job)
    assert (status.state, status.done, status.failed, status.claims) == ("done", 1, 0, 9)


def test_a_cancelled_job_is_left_alone_until_it_is_retried(desk, database):
    jobs = desk.jobs()
    cancelled, other = (jobs.submit(ClaimRequest(claim)) for claim in desk.claims[:2])
    desk.run("jobs", "cancel", cancelled)
    jobs.work(until_idle=True)
    assert [status.state for status in jobs.statuses()] == ["cancelled", "done"]
    assert list(jobs.results(cancelled)) == []
    assert (jobs.retry(cancelled), jobs.retry(other)) == (1, 0)
    jobs.work(until_idle=True)
    assert [outcome.claim.text for outcome in jobs.results(cancelled)] == desk.claims[:1]


def test_delete_leaves_nothing_of_the_text(desk, llm, corrobora_home):
    jobs = desk.jobs(llm=llm.settings())
    gone, kept = (jobs.submit(Document(text=f"The {town} dam is 90 metres tall.")) for town in ("Zyx", "Qwv"))
    jobs.work(until_idle=True)
    assert b"Zyx dam" in stored_bytes(corrobora_home)
    assert desk.run("jobs", "delete", gone).exit_code == 0
    assert [status.id for status in jobs.statuses()] == [kept]
    assert b"Zyx dam" not in stored_bytes(corrobora_home)
    assert b"Qwv dam" in stored_bytes(corrobora_home)


def test_keys_are_not_stored_and_go_only_where_they_are_meant(desk, llm, corrobora_home):
    search = {"brave_key": "hush-brave", "searxng_url": "http://me:hush-searx@127.0.0.1:9"}
    jobs = desk.jobs(llm=llm.settings(key="hush-llm", cache_days=0), search=search)
    for worker_url, header in [(llm.url, "Bearer hush-worker"), ("http://127.0.0.1:9/v1", None)]:
        llm.calls.clear()
        jobs.submit(Document(text=desk.claims[0]))
        desk.jobs(llm={"url": worker_url, "key": "hush-worker"}).work(until_idle=True)
        assert {call.headers["Authorization"] for call in llm.calls} == {header}
    assert b"hush" not in stored_bytes(corrobora_home)


def test_a_job_keeps_its_settings_whatever_the_worker_has(desk, llm):
    job = desk.jobs().submit(Document(text=" ".join(desk.claims[:3])))
    worker = desk.jobs(llm=llm.settings(), max_claims=1, exclude=["archive"], sources=[])
    worker.work(until_idle=True)
    claims = next(worker.results(job)).claims
    expected = Checker("archive", settings=Settings()).check(text=" ".join(desk.claims[:3])).claims
    assert [claim.verdict for claim in claims] == [claim.verdict for claim in expected]
    assert llm.calls == []


def test_only_work_loads_a_model_or_a_graph(desk):
    script = """
import sys
from corrobora.cli.main import app
from corrobora.jobs import Jobs
app(["jobs", "submit", "draft.md", "-s", "archive"], standalone_mode=False)
job = Jobs().statuses()[0].id
for command in ("status", "results", "cancel", "retry", "delete"):
    app(["jobs", command, job], standalone_mode=False)
assert not {"torch", "langgraph", "corrobora.models"} & set(sys.modules)
"""
    desk.write("draft.md", desk.claims[0])
    subprocess.run([sys.executable, "-c", script], check=True)


def test_jobs_work_inside_a_running_event_loop(desk):
    async def notebook_cell():
        jobs = desk.jobs()
        job = jobs.submit(ClaimRequest(desk.claims[0]))
        jobs.cancel(job)
        jobs.retry(job)
        jobs.work(until_idle=True)
        return jobs.status(job).state

    assert asyncio.run(notebook_cell()) == "done"


def test_a_worker_stops_at_a_full_store_and_the_next_one_finishes(desk):
    def limit_size(connection, _):
        connection.execute("PRAGMA max_page_count = 1")  # No more than it has.

    job = desk.jobs().submit(articles(desk.claims[:24], 12))
    sa.event.listen(sa.Engine, "connect", limit_size)
    try:
        result = desk.run("jobs", "work", "--until-idle")
    finally:
        sa.event.remove(sa.Engine, "connect", limit_size)
    assert (result.exit_code, "is full" in result.stderr) == (3, True)
    jobs = desk.jobs()
    jobs.work(until_idle=True)
    assert (jobs.status(job).state, jobs.status(job).claims) == ("done", 24)
