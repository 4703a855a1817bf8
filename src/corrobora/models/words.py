"""The vectors that a model gives to single words before its first layer. Looking them up costs nothing."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import torch
from safetensors import safe_open
from tokenizers import Tokenizer

from corrobora.models.device import Placement
from corrobora.models.pretrained import load_pretrained

_KEPT_WORDS = 20_000
_TABLES = ("word_embeddings.weight", "tok_embeddings.weight", "embed_tokens.weight")


def load_word_vectors(folder: Path, _: Placement) -> Callable[[Sequence[str]], np.ndarray]:
    """Vectors of length one. That of a word in several pieces is the sum of theirs."""
    tokenizer, weights = _read(folder)
    tokenizer.no_padding()
    table = weights.detach().float().numpy()
    # What all words share would make any two of them look alike.
    shared = table.mean(0)

    @lru_cache(_KEPT_WORDS)
    def vector(word: str) -> np.ndarray:
        total: np.ndarray = (table[tokenizer.encode(word, add_special_tokens=False).ids] - shared).sum(0)
        total /= np.linalg.norm(total) or 1
        return total

    return lambda words: np.array([vector(word) for word in words]).reshape(len(words), table.shape[1])


def _read(folder: Path) -> tuple[Tokenizer, torch.Tensor]:
    tokens = folder / "tokenizer.json"
    for path in folder.glob("model*.safetensors") if tokens.exists() else ():
        with safe_open(path, "pt") as file:
            for name in filter(lambda name: name.endswith(_TABLES), file.keys()):
                return Tokenizer.from_file(str(tokens)), file.get_tensor(name)
    placement = Placement("cpu", torch.float32)
    tokenizer, model = load_pretrained("AutoModelForSequenceClassification", folder, placement)
    return tokenizer.backend_tokenizer, model.get_input_embeddings().weight
