import json

import pytest

from corrobora import Checker, Settings
from corrobora.eval.datasets import Data
from corrobora.eval.scale import measure_scale
from corrobora.eval.scale.cases import CASES, Case, Step
from corrobora.eval.scale.inputs import Inputs, Texts
from corrobora.eval.scale.processes import run_timed
from corrobora.eval.scale.web import slow_web
from corrobora.running import start, wait
from corrobora.tools.readers import read_article, read_rows
from corrobora.tools.web import Query

TEXTS = [
    f"The mill at Dorn number {n} employs {n}5 people. It grinds rye for the towns nearby." for n in range(40)
]


@pytest.fixture
def data(tmp_path):
    for name, key in [
        ("politifact/fit", "text"),
        ("politifact/fit_restyled_neutral", "rewritten"),
        ("wikipedia/paragraphs", "text"),
    ]:
        path = tmp_path / f"{name}.jsonl"
        path.parent.mkdir(exist_ok=True)
        path.write_text("\n".join(json.dumps({key: text}) for text in TEXTS))
    return tmp_path


def test_inputs_have_the_share_of_their_size_that_was_asked_for(data):
    inputs = Inputs(Texts(Data(data)), data / "made", 0.01)
    inputs.provide("check report.md report.pdf --batch batch.jsonl")
    assert 500 <= len(read_article(inputs.folder / "report.md").text.split()) < 530
    pdf = read_article(inputs.folder / "report.pdf")
    assert len(pdf.page_starts) == 3
    assert TEXTS[0] in pdf.text
    assert len(list(read_rows(inputs.folder / "batch.jsonl", required="claim"))) == 100


def test_the_slow_web_serves_the_page_that_has_the_claim():
    with slow_web(TEXTS, 0) as web, Checker(web=True, settings=Settings(search=web.settings)) as checker:
        found = wait(start(lambda: checker.workshop.web.search(Query("employs 175 people", ()))))
    assert found.documents[0].text.startswith(TEXTS[17])


def test_a_case_is_run_every_way_and_a_failure_costs_only_its_own_case(data):
    cases = {
        "bad": Case([Step("a missing file", "check gone.md", "")], grows=False),
        "good": Case([Step("version", "--version", "assert len(rows('sources.jsonl')) == 80")], grows=False),
    }
    figures = measure_scale(data, Settings(), 1, cases)
    assert "status 2" in figures["bad"] and "gone.md" in figures["bad"]
    version = figures["good"]["version"]
    assert {"command, warm: seconds", "Python, cold: seconds"} <= version.keys()
    assert version["Python: peak MB"] > 10


@pytest.mark.parametrize("name", CASES)
def test_every_python_call_compiles(name):
    assert all(compile(step.python, name, "exec") for step in CASES[name].steps)


def test_a_process_s_peak_memory_is_its_own(tmp_path):
    ours = b"x" * 300_000_000
    theirs = run_timed(["-c", "print(len(b'x' * 100_000_000))"], tmp_path, {})
    assert 100 < theirs.megabytes < 200 < len(ours) / 1e6
