import json

import pytest
from support.llm import FakeLLM

from corrobora import Settings, UsageError
from corrobora.eval.llm_impressions import measure_constraint, measure_liar


def answers(call):
    no = {"answer": "no"}
    intent = {"answer": "yes", "sentence": 1} if "Shocking" in call.text else no
    return dict.fromkeys(["missing_context", "slanted_context", "misleading_omission"], no) | {
        "improper_intent": intent
    }


def test_a_rule_is_fitted_on_one_split_and_scored_on_the_other(tmp_path):
    (tmp_path / "liar_plus").mkdir()
    splits = {
        "fit": 4 * [("Shocking lie", "false"), ("Plain fact", "true"), ("Shocking mix", "half-true")],
        "report": [("Shocking tale", "pants-fire"), ("Shocking fact", "true"), ("Dull", "mostly-true")],
    }
    for split, rows in splits.items():
        lines = (json.dumps({"claim": claim, "label": label}) for claim, label in rows)
        (tmp_path / f"liar_plus/{split}.jsonl").write_text("\n".join(lines))
    with FakeLLM() as server:
        server.on("impressions", answers)
        figures = measure_liar(tmp_path, 50, Settings(llm=server.settings()))
    assert figures["false when"] == ["improper_intent"]
    assert (figures["right"]["value"], figures["right"]["n"]) == (0.6667, 3)
    assert figures["true texts flagged"]["value"] == 0.5


def test_it_needs_an_llm(tmp_path):
    with pytest.raises(UsageError, match="CORROBORA_LLM__MODEL"):
        measure_constraint(tmp_path, 5, Settings())
