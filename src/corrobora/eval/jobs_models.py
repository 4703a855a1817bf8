"""Tiny random models, for measuring the machinery of jobs. Their verdicts vary and mean nothing."""

import string
from collections.abc import Iterable
from pathlib import Path

from corrobora.settings import ModelSettings

_SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]"]
_WIDTH = 32


def build_tiny_models(folder: Path, words: Iterable[str]) -> ModelSettings:
    signs = string.ascii_lowercase + string.digits
    vocabulary = list(dict.fromkeys([*_SPECIAL, *signs, *(f"##{sign}" for sign in signs), *sorted(words)]))
    _save(folder / "nli", vocabulary, {"entailment": 0.0, "neutral": 0.0, "contradiction": 0.0}, spread=3)
    _save(folder / "reranker", vocabulary, {"relevant": 6.0}, spread=0.2)
    return ModelSettings(nli=str(folder / "nli"), reranker=str(folder / "reranker"), precision="float32")


def _save(folder: Path, vocabulary: list[str], biases: dict[str, float], spread: float) -> None:
    import json

    import numpy as np
    from safetensors.numpy import save_file
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

    folder.mkdir(parents=True)
    tokenizer = Tokenizer(
        models.WordPiece({word: at for at, word in enumerate(vocabulary)}, unk_token="[UNK]")
    )
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    tokenizer.save(str(folder / "tokenizer.json"))

    random, layer = np.random.default_rng(1), "encoder.layer.0"
    tables = {"word": len(vocabulary), "position": 512, "token_type": 2}
    weights = {
        f"embeddings.{name}_embeddings.weight": random.normal(size=(n, _WIDTH)) for name, n in tables.items()
    }
    parts = ["self.query", "self.key", "self.value", "output.dense"]
    inner = [*(f"attention.{part}" for part in parts), "intermediate.dense", "output.dense"]
    for name in [*(f"{layer}.{part}" for part in inner), "pooler.dense"]:
        weights |= {
            f"{name}.weight": random.normal(0, 0.5, (_WIDTH, _WIDTH)),
            f"{name}.bias": np.zeros(_WIDTH),
        }
    for name in ("embeddings", f"{layer}.attention.output", f"{layer}.output"):
        weights |= {f"{name}.LayerNorm.weight": np.ones(_WIDTH), f"{name}.LayerNorm.bias": np.zeros(_WIDTH)}
    weights["classifier.weight"] = random.normal(0, spread, (len(biases), _WIDTH))
    weights["classifier.bias"] = np.array(list(biases.values()))
    save_file(
        {name: array.astype(np.float32) for name, array in weights.items()}, folder / "model.safetensors"
    )

    config = {
        "architectures": ["BertForSequenceClassification"],
        "model_type": "bert",
        "id2label": dict(enumerate(biases)),
        "vocab_size": len(vocabulary),
        "hidden_size": _WIDTH,
        "intermediate_size": _WIDTH,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "hidden_act": "gelu",
        "layer_norm_eps": 1e-12,
    }
    (folder / "config.json").write_text(json.dumps(config))
