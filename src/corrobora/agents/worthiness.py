"""Linear heads on a claim's embedding, words and tags: its check-worthiness, and whether it is one."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from corrobora.errors import StoreError
from corrobora.logic.grammar.kinds import may_be
from corrobora.logic.grammar.lexicon import evaluative_words
from corrobora.logic.grammar.tagging import tag
from corrobora.results import SkipReason

WEIGHTS = Path(__file__).parent.parent / "weights"
_VERSION = 1


def features(text: str) -> set[str]:
    tokens = tag(text)
    words = ["<number>" if token.tag == "CD" else token.word for token in tokens]
    tags = ["<start>", *(f"<{token.tag}>" for token in tokens)]
    pairs = (f"{first} {second}" for row in (words, tags) for first, second in pairwise(row))
    judges = ["<evaluative>"] if evaluative_words().intersection(words) else []
    return {*judges, *words, *tags[1:], *pairs, f"<length {min(len(tokens) // 5, 8)}>"}


@dataclass(frozen=True)
class Head:
    embedder: str
    """The model whose vectors the weights belong to."""
    vector_weights: np.ndarray
    feature_weights: Mapping[str, float]
    bias: float

    def score(self, text: str, vector: np.ndarray) -> float:
        """From 0 to 1; above one half is a yes."""
        worded = math.fsum(self.feature_weights.get(name, 0.0) for name in features(text))
        return (1 + math.tanh((float(vector @ self.vector_weights) + worded + self.bias) / 2)) / 2

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(
                file,
                version=_VERSION,
                embedder=self.embedder,
                vector_weights=self.vector_weights.astype(np.float32),
                feature_names=list(self.feature_weights),
                feature_weights=np.array(list(self.feature_weights.values()), dtype=np.float16),
                bias=self.bias,
            )

    @classmethod
    def load(cls, path: Path) -> "Head":
        with np.load(path, allow_pickle=False) as saved:
            if saved["version"] != _VERSION:
                raise StoreError(
                    f"{path} has format version {saved['version']}; this release reads {_VERSION}."
                )
            worded = dict(
                zip(saved["feature_names"].tolist(), saved["feature_weights"].tolist(), strict=True)
            )
            return cls(str(saved["embedder"]), saved["vector_weights"], worded, float(saved["bias"]))


@cache
def shipped_head(name: str) -> Head:
    """`worthiness`, `opinion` or `prediction`."""
    return Head.load(WEIGHTS / f"{name}.npz")


def opinion_or_prediction(text: str, vector: np.ndarray) -> SkipReason | None:
    """A statement is set aside only when its grammar and its meaning agree."""
    doubt = may_be(text)
    return doubt if doubt and shipped_head(doubt.value).score(text, vector) > 0.5 else None
