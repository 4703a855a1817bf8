"""Rank sentences by how nearly they have a claim's words, so that the reranker need see only a few."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from corrobora.agents.passages import Passage, Rarity
from corrobora.logic.mentions import terms_of

WordVectors = Callable[[Sequence[str]], np.ndarray]
_WORD = re.compile(r"\w+")
_LEAST_SPREAD = 0.1


def by_likeness(
    wording: str, passages: Sequence[Passage], vectors: WordVectors, rarity: Rarity
) -> list[Passage]:
    """As in BERTScore, each word meets its closest in a sentence, and counts by its rarity.

    It counts only as far as the match is better than in the other sentences.
    """
    if not passages:
        return []
    asked = _words(wording)
    sentences = [_words(one.text) + _words(one.segment.heading or "") for one in passages]
    columns = {word: column for column, word in enumerate(dict.fromkeys(chain.from_iterable(sentences)))}
    # Not a matrix product, which would wake BLAS's threads beside the models'.
    cosines = np.einsum("ad,kd->ak", vectors(asked), vectors(list(columns)))
    closest = np.array(
        [cosines[:, [columns[word] for word in words]].max(1, initial=0) for words in sentences]
    )
    above_usual = (closest - closest.mean(0)).clip(min=0) / (closest.std(0) + _LEAST_SPREAD)
    likeness = (above_usual * [max(map(rarity, terms_of(word))) for word in asked]).sum(1)
    return [passages[number] for number in np.argsort(-likeness, kind="stable")]


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[str, ...]:
    return tuple(word for word in dict.fromkeys(_WORD.findall(text)) if terms_of(word))
