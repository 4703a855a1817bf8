import pytest
from support.web import FakeWeb

JSON = ("--format", "json")
ARCHIVE = ("--sources", "archive")


def verdicts(report):
    return [claim["verdict"] for claim in report["claims"]]


@pytest.fixture
def web(monkeypatch):
    with FakeWeb() as fake:
        for name, value in fake.environment().items():
            monkeypatch.setenv(name, value)
        fake.add_page("/fleet", "Our fleet is small. The Skarn ferry carries 600 passengers.", title="Fleet")
        yield fake


def test_the_bundled_example_shows_each_verdict(run, desk):
    result = run("check", "draft.md", *ARCHIVE, *JSON)
    [report] = result.rows
    assert result.exit_code == 0
    assert {claim["text"]: claim["verdict"] for claim in report["claims"]} == {
        "The Skarn ferry entered service in May 2023.": "supported",
        "The Skarn ferry carries 900 passengers.": "refuted",
        "The Skarn ferry was built at the Halvik shipyard.": "supported",
        "The crossing from Skarn to Tolvey takes 35 minutes.": "supported",
        "The new Tolvey terminal cost £12 million.": "disputed",
        "Tolvey's bakery employs 14 people.": "unverified",
    }
    assert "opinion" in [skipped["reason"] for skipped in report["skipped"]]
    for claim in report["claims"]:
        for evidence in claim["evidence"]:
            assert evidence["quote"] in (desk / evidence["source"]["path"]).read_text(encoding="utf-8")


def test_results_go_to_standard_output_and_progress_to_standard_error(run):
    result = run("check", "false.md", *ARCHIVE)
    assert "REFUTED" in result.stdout
    assert '"The Skarn ferry carries 600 passengers."' in result.stdout
    assert "Indexing" in result.stderr
    assert "\x1b" not in result.output
    assert run("check", "false.md", *ARCHIVE, "--quiet").stderr == ""


def test_standard_input_is_an_article(run):
    text = "The Skarn ferry carries 900 passengers."
    [report] = run("check", "-", *ARCHIVE, *JSON, input=text.encode("utf-16")).rows
    assert (report["article"]["text"], verdicts(report)) == (text, ["refuted"])


@pytest.mark.parametrize(("fail_on", "status"), [("refuted", 1), ("disputed", 0), ("Disputed,REFUTED", 1)])
def test_fail_on_sets_the_status(run, fail_on, status):
    assert run("check", "false.md", *ARCHIVE, "--fail-on", fail_on).exit_code == status


@pytest.mark.parametrize(("limit", "status"), [([], 3), (["--max-claims", "2"], 0)])
def test_a_gate_does_not_pass_over_claims_that_nobody_chose_to_leave_out(run, desk, limit, status):
    (desk / "sums.md").write_text("\n\n".join(f"{number} + 1 = {number + 1}" for number in range(1, 503)))
    result = run("check", "sums.md", *ARCHIVE, "--fail-on", "refuted", *limit)
    assert (result.exit_code, "over budget" in result.stderr) == (status, bool(status))


def test_bad_inputs_are_named_and_the_others_still_checked(run, desk):
    (desk / "empty.md").touch()
    result = run("check", "gone.md", "false.md", "empty.md", *ARCHIVE, *JSON, "--fail-on", "refuted")
    gone, checked, empty = result.rows
    assert result.exit_code == 2
    assert (gone["input"], gone["claims"]) == ("gone.md", [])
    assert verdicts(checked) == ["refuted"]
    assert "is empty" in empty["error"]
    assert "gone.md: no such file" in result.stderr


def test_a_model_that_cannot_be_loaded_gives_no_verdict(run, desk):
    (desk / "no-model").mkdir()
    result = run("check", "false.md", *ARCHIVE, *JSON, "--nli-model", desk / "no-model")
    assert result.exit_code == 3
    assert "no-model" in result.stderr
    assert not any(verdicts(result.rows[0]))


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ([], ["--sources", "--web"]),
        (["--no-web"], ["--sources", "--web"]),
        (["--sources", "arkive"], ["arkive"]),
        ([*ARCHIVE, "--date", "03/04/2020"], ["--date", "ambiguous"]),
        ([*ARCHIVE, "--fail-on", "false"], ["--fail-on", "refuted"]),
        ([*ARCHIVE, "--max-claims", "0"], ["max_claims"]),
        ([*ARCHIVE, "--config", "gone.toml"], ["gone.toml"]),
        ([*ARCHIVE, "--format", "pdf"], ["markdown"]),
    ],
)
def test_bad_usage_names_its_cause(run, arguments, named):
    result = run("check", "false.md", *arguments)
    assert result.exit_code == 2
    assert [word for word in named if word not in result.stderr] == []


def test_date_and_budget_reach_the_report(run):
    [report] = run("check", "draft.md", *ARCHIVE, *JSON, "--date", "1 July 2024", "--max-claims", "1").rows
    assert (report["method"]["as_of"], len(report["claims"])) == ("2024-07-01", 1)
    assert "over budget" in [skipped["reason"] for skipped in report["skipped"]]


def test_exclude_adds_to_the_settings_file(run, desk):
    (desk / "desk.toml").write_text('sources = ["archive"]\nexclude = ["archive/operator-fact-sheet.md"]')
    [report] = run("check", "false.md", *JSON, "--config", "desk.toml", "--exclude", "example.org").rows
    assert verdicts(report) == ["unverified"]


@pytest.mark.parametrize("name", ["report.txt", "report.md", "report.jsonl"])
def test_our_own_output_is_never_evidence(run, desk, name):
    (desk / "old").mkdir()
    run("verify", "The Skarn ferry was built at the Halvik shipyard.", *ARCHIVE, "-o", f"old/{name}")
    (desk / "old" / "other.md").write_text("Bicycles travel free.")
    [result] = run("verify", "The Skarn ferry was built at the Halvik shipyard.", "-s", "old", *JSON).rows
    assert (result["verdict"], result["evidence"]) == ("unverified", [])


def test_the_web_is_searched_when_asked(run, web):
    result = run("check", "false.md", "--web", *JSON)
    assert verdicts(result.rows[0]) == ["refuted"], result.stderr
    assert "removed: 0" not in run("cache", "clear").stdout
    assert "removed: 0" in run("cache", "clear").stdout


def test_the_web_is_searched_unasked_only_for_urls_without_sources(run, web, monkeypatch):
    url = web.add_page("/story", "The Skarn ferry carries 900 passengers.", title="Story")
    assert run("check", url, "false.md").exit_code == 2
    assert run("check", url, "--no-web").exit_code == 2
    assert run("check", url, *ARCHIVE).exit_code == 0
    monkeypatch.setenv("CORROBORA_WEB", "true")
    assert run("check", "false.md", *ARCHIVE, "--no-web").exit_code == 0
    monkeypatch.delenv("CORROBORA_WEB")
    assert web.queries("duckduckgo") == []
    assert run("check", url).exit_code == 0
    assert web.queries("duckduckgo")


def test_index_adds_vectors_and_names_unreadable_files(run, desk):
    (desk / "archive" / "broken.pdf").write_bytes(b"%PDF-1.7 cut off")
    result = run("index", "archive")
    assert result.exit_code == 0
    assert "Documents: 3." in result.stdout
    assert "broken.pdf" in result.stderr
    [report] = run("check", "false.md", *ARCHIVE, *JSON).rows
    assert "vectors" in report["method"]["retrieval"]


def test_a_gate_does_not_pass_when_a_source_could_not_be_read(run, desk, monkeypatch):
    monkeypatch.setenv("CORROBORA_MODELS__NLI", "cross-encoder/nli-deberta-v3-xsmall")
    check, gate = ("check", "opinion.md", *ARCHIVE), ("--fail-on", "refuted")
    assert run(*check, "-o", "archive/report.md").exit_code == 0
    assert run(*check, *gate).exit_code == 0
    (desk / "archive" / "broken.pdf").write_bytes(b"%PDF-1.7 cut off")
    result = run(*check, *gate)
    assert result.exit_code == 3
    assert "broken.pdf" in result.stderr
    assert run(*check).exit_code == 0
    assert run(*check, *gate, "--exclude", "archive/broken.pdf").exit_code == 0


def test_a_command_that_shows_no_origin_does_not_work_it_out(run, monkeypatch):
    read = []

    async def record(_, text):
        read.append(text)

    monkeypatch.setattr("corrobora.agents.origin.OriginReader.read", record)
    monkeypatch.setenv("CORROBORA_MODELS__NLI", "cross-encoder/nli-deberta-v3-xsmall")
    monkeypatch.setenv("CORROBORA_ORIGIN", "true")
    assert (run("fix", "opinion.md", *ARCHIVE).exit_code, len(read)) == (0, 0)
    assert (run("check", "opinion.md", *ARCHIVE).exit_code, len(read)) == (0, 1)
