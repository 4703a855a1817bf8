import json
import random

import numpy as np
import pytest
import torch
from typer.testing import CliRunner

from corrobora import Checker, Settings, UsageError
from corrobora.cli.main import app
from corrobora.eval.fitting.dnf import Table, learn, soft_and
from corrobora.logic.rules import RuleSet


def test_annealed_units_are_logic_and_ignore_an_unknown_input():
    inputs = torch.tensor([[1.0, 1, 1], [1, -1, 1], [-1, -1, -1], [1, 1, 0]])
    weights = torch.full((1, 3), 6.0)
    assert soft_and(inputs, weights, 1)[:, 0].sign().tolist() == [1, -1, -1, 1]
    assert soft_and(inputs, weights, -1)[:, 0].sign().tolist() == [1, 1, -1, 1]


def test_a_hidden_formula_is_recovered_despite_noise():
    generator = np.random.default_rng(0)
    truths = generator.choice([-1.0, 1.0], size=(500, 7))
    yes = truths > 0
    holds = (yes[:, 0] & yes[:, 2] & yes[:, 3]) | (yes[:, 1] & yes[:, 4])
    labels = holds ^ (generator.random(500) < 0.03)
    rules = learn(Table(truths, np.arange(500), np.where(labels, 1.0, -2.0)), anchors=[0, 1])
    assert sorted(rules, key=len) == [{1, 4}, {0, 2, 3}]


def test_a_newsroom_refits_the_rules_and_uses_them(tmp_path, monkeypatch):
    monkeypatch.setenv("CORROBORA_MODELS__NLI", "cross-encoder/nli-deberta-v3-xsmall")
    years = random.Random(0).sample(range(1900, 2000), 6)
    labels = tmp_path / "labels.csv"
    labels.write_text(
        "Claim;Evidence;Label\n"
        + "".join(f"The mill opened in {year}.;The mill opened in {year}.;Supported\n" for year in years)
    )
    fitted = tmp_path / "rules.json"
    run = CliRunner().invoke(app, ["fit", "rules", "--labels", str(labels), "-o", str(fitted), "-q"])
    assert run.exit_code == 0, run.output
    rules = RuleSet.load(fitted)
    assert rules.fitted_on["own"] == 6

    monkeypatch.setenv("CORROBORA_RULES", str(fitted))
    printed = " ".join(CliRunner().invoke(app, ["rules"]).output.split())
    assert all(rule.words in printed for rule in rules.rules)
    with Checker() as checker:
        result = checker.verify("The dam opened in 2014.", evidence=["The dam opened in 2014."])
    assert result.verdict == "supported"
    assert result.rule.lower().rstrip(".") in [rule.words.lower() for rule in rules.rules]


def test_no_fitted_rule_overrides_a_promise(tmp_path):
    reckless = RuleSet.load().model_dump(mode="json") | {
        "rules": [{"stance": "refutes", "when": {"implies": False}}],
        "least_confidence": {"supports": 0, "refutes": 0},
    }
    (tmp_path / "rules.json").write_text(json.dumps(reckless))
    with Checker(settings=Settings(rules=tmp_path / "rules.json")) as checker:
        for source in (
            "Hale has no tram network.",
            "Posts allege that Velden has no tram network.",
            "Velden is old.",
        ):
            assert checker.verify("Velden has a tram network.", evidence=[source]).verdict == "unverified"


@pytest.mark.parametrize(
    "change", [{"format": 2}, {"rules": [{"stance": "refutes", "when": {"vibes": True}}]}]
)
def test_rules_that_this_version_cannot_read_are_refused(tmp_path, change):
    (tmp_path / "rules.json").write_text(json.dumps(RuleSet.load().model_dump(mode="json") | change))
    with pytest.raises(UsageError, match="no rules that this version reads"):
        Checker(settings=Settings(rules=tmp_path / "rules.json"))
