"""A real server with a model far too weak for the job. Whatever it says, the promises hold."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx2
import pytest

from corrobora import Checker, Settings, Verdict
from corrobora.models.hub import model_folder
from corrobora.progress import ignore_progress

SOURCE = "Records show that the work took six years. The Orla dam opened in 2014. It has a café."
ARTICLE = "The Orla dam opened in 2014. It has 3 turbines and a fish ladder. What a sight!"


@pytest.fixture
def real_server(tmp_path):
    folder = model_folder("HuggingFaceTB/SmolLM2-135M-Instruct", ignore_progress)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [Path(sys.executable).with_name("transformers"), "serve", folder, "--dtype", "float32"]
    command += ["--host", "127.0.0.1", "--port", str(port), "--device", "cpu"]
    log = tmp_path / "server.log"
    environment = os.environ | {"HF_HUB_OFFLINE": "1"}
    with (
        log.open("w") as file,
        subprocess.Popen(command, stdout=file, stderr=file, env=environment) as server,
    ):
        try:
            while not is_up(port):
                assert server.poll() is None, log.read_text()
                time.sleep(0.2)
            yield {"model": str(folder), "url": f"http://127.0.0.1:{port}/v1"}
        finally:
            server.kill()


def is_up(port):
    try:
        return httpx2.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success
    except httpx2.TransportError:
        return False


def test_a_weak_model_breaks_no_promise(real_server, tmp_path):
    (tmp_path / "source.txt").write_text(SOURCE)
    llm = real_server | {"reply_tokens": 24, "max_calls": 8, "timeout_seconds": 600}
    settings = Settings(models={"nli": "cross-encoder/nli-deberta-v3-xsmall"}, llm=llm)
    with Checker(tmp_path / "source.txt", settings=settings) as checker:
        report = checker.check(text=ARTICLE)

    assert report.usage.output_tokens > 0
    assert "HTTP" not in report.model_dump_json()
    covered = {ARTICLE[slice(*one.span)] for one in [*report.claims, *report.skipped]}
    assert " ".join(sorted(covered, key=ARTICLE.index)) == ARTICLE
    true, *unknown = report.claims
    assert true.verdict is Verdict.SUPPORTED
    assert unknown
    assert all(
        claim.verdict is Verdict.UNVERIFIED or (claim.error and not claim.verdict) for claim in unknown
    )
    assert all(SOURCE[slice(*one.span)] == one.quote for claim in report.claims for one in claim.evidence)
