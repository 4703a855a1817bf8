import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from corrobora.cli.main import app
from corrobora.eval.datasets import TASKS, Data
from corrobora.eval.metrics import calibration_error, errors_by_coverage, rate


@pytest.fixture
def data(tmp_path):
    """Five invented pages in Fool Me Twice's format, each with a true claim and a mislabelled one."""
    rows = [
        {
            "id": f"{town}-{label}",
            "wikipedia_page": town,
            "text": f"{town} has a harbour.",
            "label": label,
            "gold_evidence": [{"text": f"{town} has a large harbour."}],
            "retrieved_evidence": [{"text": "The summers are mild."}],
        }
        for town in ("Velden", "Dorn", "Kesh", "Selm", "Hale")
        for label in ("SUPPORTS", "REFUTES")
    ]
    (tmp_path / "fool_me_twice").mkdir()
    (tmp_path / "fool_me_twice/report.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return tmp_path


def test_a_fifth_of_the_pages_is_left_out_for_the_absent_task(data):
    kept, absent = (TASKS[name](Data(data)) for name in ("fm2-open", "fm2-absent"))
    assert (len(kept.cases), len(absent.cases), len(kept.pool)) == (8, 2, 4)
    assert absent.cases[0].id.partition("-")[0] not in [page.title for page in absent.pool]


def test_eval_gives_figures_plots_and_misses_beside_the_plain_pipeline(data, monkeypatch):
    monkeypatch.setenv("CORROBORA_MODELS__NLI", "cross-encoder/nli-deberta-v3-xsmall")
    out = data / "out"
    run = CliRunner().invoke(
        app, ["eval", "fm2-open", "--data", str(data), "--out", str(out), "--format", "json", "-q"]
    )
    assert run.exit_code == 0, run.output
    figures = json.loads(run.stdout)["fm2-open"]
    assert figures["Corrobora"]["right"] == figures["Corrobora"]["wrong among firm"] == rate(4, 8)
    assert figures["plain"]["right"]["n"] == 8
    misses = [json.loads(line) for line in (out / "fm2-open-misses.jsonl").read_text().splitlines()]
    assert [miss["accept"] for miss in misses] == [["refuted"]] * 4
    assert all((out / f"fm2-open-{plot}.png").stat().st_size for plot in ("reliability", "coverage"))


def test_missing_data_is_named(tmp_path):
    run = CliRunner().invoke(app, ["eval", "wice", "--data", str(tmp_path)])
    assert run.exit_code == 2
    assert "report.jsonl" in run.stderr


@settings(derandomize=True)
@given(st.integers(1, 500).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n))))
def test_an_interval_holds_its_rate(counts):
    found = rate(*counts)
    assert 0 <= found["low"] <= found["value"] <= found["high"] <= 1


def test_calibration_error_and_coverage_by_hand():
    scored = [(0.95, True), (0.95, False), (0.75, True), (0.75, True)]
    assert calibration_error(scored) == pytest.approx((0.45 + 0.25) / 2)
    assert errors_by_coverage(scored, 8)[-1] == (0.5, 0.25)
