"""Fit and measure the heads that tell opinion from fact, and a prediction from an arrangement.

The sentences in `cases/sentence_kinds.tsv` are invented and model-labelled. The claims of SciFact and
Fool Me Twice serve as real statements of fact.
"""

import csv
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from corrobora.agents.worthiness import opinion_or_prediction, shipped_head
from corrobora.eval.datasets.rows import read_file
from corrobora.eval.worthiness import Tuning, fit_head
from corrobora.logic.grammar.kinds import why_not_a_claim
from corrobora.models import Models
from corrobora.settings.models import ModelSettings

_CASES = Path(__file__).parent / "cases" / "sentence_kinds.tsv"
# Dropping a fact is worse than checking an opinion, so both thresholds are above one half.
_HEADS = {
    "opinion": (("fact", "published"), Tuning(inverse_penalty=20, feature_scale=0.15, threshold=0.6)),
    "prediction": (("arranged",), Tuning(inverse_penalty=10, feature_scale=0.1, threshold=0.55)),
}


def fit_kinds(data: Path, out: Path) -> None:
    """Write `opinion.npz` and `prediction.npz` into the folder `out`."""
    cases = _read(data, "fit")
    embedder = Models(ModelSettings()).embedder
    for kind, (others, tuning) in _HEADS.items():
        texts = [text for name in (kind, *others) for text in cases[name]]
        labels = np.arange(len(texts)) < len(cases[kind])
        fit_head(texts, labels, embedder.run(texts), embedder.name, tuning).save(out / f"{kind}.npz")


def measure_kinds(data: Path) -> dict[str, dict[str, int]]:
    """For each kind of held-out sentence, how many were kept and how many set aside for each reason."""
    embedder = Models(ModelSettings()).embedder_named(shipped_head("opinion").embedder)
    return {
        kind: dict(
            Counter(
                str(why_not_a_claim(text) or opinion_or_prediction(text, vector) or "kept")
                for text, vector in zip(texts, embedder.run(texts), strict=True)
            )
        )
        for kind, texts in _read(data, "report").items()
    }


def _read(data: Path, split: str) -> dict[str, list[str]]:
    cases = defaultdict(list)
    with _CASES.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["split"] == split:
                cases[row["kind"]].append(row["text"])
    for name in ("scifact", "fool_me_twice"):
        rows = read_file(data / name / f"{split}.jsonl")
        cases["published"] += [row.get("claim") or row["text"] for row in rows]
    return cases
