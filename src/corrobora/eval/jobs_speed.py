"""What jobs cost beside `check`, and how they grow with the queue and with the workers."""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

import psutil

from corrobora.eval.jobs_bench import Desk, open_desk
from corrobora.eval.jobs_postgres import Postgres
from corrobora.eval.jobs_rig import articles, wait_until
from corrobora.eval.jobs_services import SlowServices
from corrobora.settings import Settings

_SMALL_QUEUE = 100
_CLAIMS_AN_ARTICLE = 10


def measure_overhead(settings: Settings, size: int = 200) -> dict[str, object]:
    """`size` claims with the models of the settings: `check` against `submit`, `work` and `results`."""
    with open_desk(size) as desk:
        files = []
        for number, article in enumerate(articles(desk.claims, _CLAIMS_AN_ARTICLE)):
            files.append(desk.folder / f"{number}.md")
            files[-1].write_text(article.text)
        given = [*map(str, files), "-q", f"--sources={desk.folder / 'archive'}", "--no-web"]

        def job() -> None:
            name = _command(desk.folder / "jobs", settings, "jobs", "submit", *given).strip()
            _command(desk.folder / "jobs", settings, "jobs", "work", "--until-idle", "-q")
            _command(desk.folder / "jobs", settings, "jobs", "results", name)

        check, queued = (
            _timed(lambda: _command(desk.folder / "check", settings, "check", *given)),
            _timed(job),
        )
    ratios = {kind: round(queued[kind] / check[kind], 3) for kind in check}
    return {"claims": size, "nli": settings.models.nli, "check": check, "job": queued, "ratio": ratios}


def measure_queue(size: int = 10_000) -> dict[str, object]:
    """`status` and a worker's memory with 100 articles queued, and with `size`, a tenth of them checked."""
    with open_desk(1000) as desk, Postgres() as postgres:
        return {
            name: {str(count): _queued(desk, database(), count) for count in (_SMALL_QUEUE, size)}
            for name, database in (("sqlite", lambda: None), ("postgresql", postgres.new_database))
        }


def measure_workers(size: int = 240, llm_seconds: float = 5) -> dict[str, object]:
    """One worker against four, with `size` claims for each, and an LLM that takes its time."""
    with open_desk(4 * size + 1) as desk, Postgres() as postgres:
        one, four = (_rate(desk, postgres.new_database(), count, size, llm_seconds) for count in (1, 4))
    rates = {"one": round(one, 2), "four": round(four, 2)}
    return {"llm_seconds": llm_seconds, "claims_a_second": rates, "ratio": round(four / one, 2)}


def _command(home: Path, settings: Settings, *arguments: str) -> str:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("CORROBORA_")}
    environment |= {"CORROBORA_HOME": str(home), "CORROBORA_MODELS": settings.models.model_dump_json()}
    command = [sys.executable, "-m", "corrobora", *arguments]
    return subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout


def _timed(action: Callable[[], object]) -> dict[str, float]:
    def clocks() -> dict[str, float]:
        return {
            "seconds": time.monotonic(),
            "cpu_seconds": sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]),
        }

    before = clocks()
    action()
    return {kind: round(now - before[kind], 2) for kind, now in clocks().items()}


def _queued(desk: Desk, database: str | None, count: int) -> dict[str, object]:
    with desk.run(database) as run:
        began = time.process_time()
        job = run.submit(islice(cycle(articles(desk.claims, 1)), count))
        figures: dict[str, object] = {
            "submit_cpu_ms_an_article": round((time.process_time() - began) * 1e3 / count, 2)
        }
        worker, memory = psutil.Process(run.start_worker().pid), {}
        for checked in sorted({_SMALL_QUEUE, max(_SMALL_QUEUE, count // 20), max(_SMALL_QUEUE, count // 10)}):
            run.wait_for(job, checked)
            memory[str(checked)] = round(worker.memory_info().rss / 2**20)
        worker.suspend()  # It still counts as alive, so `status` does all its work, on a quiet machine.
        timings = []
        for _ in range(51):
            began = time.perf_counter()
            run.jobs.status(job)
            timings.append(time.perf_counter() - began)
        return figures | {"quickest_status_ms": round(min(timings) * 1e3, 2), "worker_mb_after": memory}


def _rate(desk: Desk, database: str, workers: int, claims_each: int, llm_seconds: float) -> float:
    with SlowServices(llm_seconds) as services, desk.run(database, services) as run:
        first = run.submit(articles(desk.claims[-1:], 1))
        for _ in range(workers):
            run.start_worker()
        run.wait_for(first)
        wait_until(lambda: run.jobs.status(first).workers == workers, "the workers")
        began = time.monotonic()
        job = run.submit(articles(desk.claims[: workers * claims_each], _CLAIMS_AN_ARTICLE))
        run.wait_for(job)
        return run.jobs.status(job).claims / (time.monotonic() - began)
