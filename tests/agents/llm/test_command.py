import json

import pytest
from support.llm import Status
from typer.testing import CliRunner

from corrobora.cli.main import app


@pytest.fixture
def check(tmp_path):
    draft, source = tmp_path / "draft.md", tmp_path / "source.md"
    draft.write_text("The Orla dam opened in 2011.")
    source.write_text("The Orla dam has a visitor centre.")
    command = ["check", str(draft), str(draft), "--sources", str(source), "--format", "json"]
    command += ["--nli-model", "cross-encoder/nli-deberta-v3-xsmall"]
    return lambda *options: CliRunner().invoke(app, [*command, *options], catch_exceptions=False)


def test_a_limit_holds_across_inputs(server, check):
    result = check(*server.options, "--max-llm-calls", "1")
    reports = list(map(json.loads, result.stdout.splitlines()))
    assert result.exit_code == 0
    assert [report["usage"]["llm_calls"] for report in reports] == [1, 0]
    assert len(server.calls) == 1


def test_a_spent_quota_stops_the_run_with_the_remedy(server, check):
    server.intercept = lambda call: Status(429, {"error": {"code": "insufficient_quota"}})
    result = check(*server.options)
    assert (result.exit_code, result.stdout, len(server.calls)) == (2, "", 1)
    assert "Add credit" in result.stderr


def test_bad_options_name_the_remedy(server, check):
    assert "--llm." in check("--llm-url", server.url).stderr
    assert "http://" in check("--llm", "fake", "--llm-url", "localhost").stderr
    assert "input_price" in check(*server.options, "--max-llm-dollars", "1").stderr
    assert not server.calls
