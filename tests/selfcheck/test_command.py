import json

import pytest

from corrobora.eval.selfcheck.wikibio import measure_wikibio
from corrobora.results import SIGNATURE
from corrobora.selfcheck.protocol import SMALL_NLI

TRUE, WRONG = "Marie Curie was born in Warsaw in 1867.", "Marie Curie was born in Lyon in 1902."
BATCH = ["selfcheck", "--batch", "-", "--nli-model", SMALL_NLI]


def test_a_batch_gives_a_line_for_each_row_even_a_bad_one(run, samples):
    rows = [
        {"id": 7, "text": f"{TRUE} {WRONG}", "samples": samples, "other": 1},
        "{broken",
        {"id": "b", "text": TRUE},
        {"sentences": [TRUE], "reference": [{"text": samples[0]}]},
    ]
    result = run(*BATCH, "--format", "json", rows=rows)
    assert result.exit_code == 2
    assert [(row.get("id"), row["hallucinated"]) for row in result.rows] == [
        (7, True),
        (None, None),
        ("b", None),
        (None, False),
    ]
    assert [sentence["text"] for sentence in result.rows[0]["sentences"]] == [TRUE, WRONG]
    assert result.rows[1]["score"] is None
    assert "row 2: not valid JSON" in result.stderr
    assert "row 3: there is nothing to check against" in result.stderr


def test_files_are_checked_and_never_overwritten(run, tmp_path):
    (tmp_path / "answer.md").write_text(WRONG.replace("Lyon", "Lyon\u202e"), encoding="utf-8")
    (tmp_path / "source.txt").write_text(TRUE)
    command = ["selfcheck", "answer.md", "--reference", "source.txt", "--nli-model", SMALL_NLI]
    result = run(*command)
    assert result.exit_code == 0
    assert "INVENTED" in result.stdout
    assert SIGNATURE in result.stdout
    assert f"> {TRUE}" in result.stdout
    assert "\u202e" not in result.stdout
    assert run(*command, "-o", "source.txt").exit_code == 2
    run(*command, "-o", "out.json", "--threshold", 1)
    assert json.loads((tmp_path / "out.json").read_text())["hallucinated"] is False


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--method", "guess"], "Choose from consensus"),
        (["--method", "prompt"], "needs an LLM"),
        (["--method", "saplma"], "hidden states"),
        (["--method", "gptscore"], 'needs a "reference"'),
        (["--threshold", 2], "from 0 to 1"),
        (["--draw", 0], "from 1 to"),
        (["--prompt", "Who?"], "Give either"),
    ],
)
def test_a_method_that_cannot_be_served_is_an_error(run, options, cause):
    result = run(*BATCH, *options, rows=[{"text": TRUE, "samples": [TRUE]}])
    assert result.exit_code == 2
    assert cause in result.stderr


def test_the_benchmark_gives_the_papers_columns(tmp_path, small, samples):
    labels = {TRUE: "accurate", WRONG: "major_inaccurate"}
    rows = [
        {"gpt3_sentences": some, "annotation": [labels[one] for one in some], "gpt3_text_samples": samples}
        for some in ([TRUE, WRONG], [TRUE, TRUE, WRONG], [TRUE, WRONG, WRONG])
    ]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    figures = measure_wikibio(tmp_path / "rows.jsonl", small)
    assert [figures[name]["value"] for name in ("invented", "nonfact", "factual")] == [0.5, 1, 1]
    assert figures["spearman"] == 1
