"""Load a model as a function from a batch of texts to an array with a row for each."""

import json
from collections.abc import Callable, Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tokenizers import Encoding, Tokenizer

from corrobora.errors import ModelError, needs_extra
from corrobora.models.device import Placement
from corrobora.models.packed import PackedEncoder, can_pack
from corrobora.models.pretrained import load_pretrained, quieten_transformers

Pair = tuple[str, str]
_MAX_TOKENS = 512
# Larger batches fall out of the processor's cache and gain nothing.
_PACKED_TOKENS = 768
_PADDED_TEXTS = 16
_ANSWER_TOKENS = 20
_NLI_LABELS = ("entail", "neutral", "contradict")


def load_nli(folder: Path, placement: Placement) -> Callable[[Sequence[Pair]], np.ndarray]:
    """Probabilities of entailment, neutrality and contradiction, whatever the model's own order."""
    labels = _read_json(folder / "config.json").get("id2label", {})
    order = [
        int(column)
        for wanted in _NLI_LABELS
        for column, label in labels.items()
        if label.lower().startswith(wanted)
    ]
    if len(order) != len(_NLI_LABELS):
        raise ModelError(
            "an NLI model needs the labels entailment, neutral and contradiction, and this one has "
            f"{', '.join(labels.values()) or 'none'}"
        )
    classify = _load_classifier(folder, placement)
    return lambda pairs: classify(pairs)[:, order].softmax(-1).numpy()


def load_reranker(folder: Path, placement: Placement) -> Callable[[Sequence[Pair]], np.ndarray]:
    """For each query and passage, a logit that is above zero when the passage is relevant."""
    classify = _load_classifier(folder, placement)
    return lambda pairs: classify(pairs)[:, -1].numpy()


def load_embedder(folder: Path, placement: Placement) -> Callable[[Sequence[str]], np.ndarray]:
    """Vectors of length one from a sentence-transformers model."""
    config = _read_json(folder / "config.json")
    has_extra = find_spec("sentence_transformers")
    # On a GPU, the base install still embeds on the processor.
    if (placement.device == "cpu" or not has_extra) and can_pack(folder, config) and _pools_by_mean(folder):
        placement = placement if placement.device == "cpu" else Placement("cpu", torch.float32)
        limit = _read_json(folder / "sentence_bert_config.json")["max_seq_length"]
        embed = _in_packs(folder, limit, PackedEncoder(folder, config, placement).means)
        return lambda texts: torch.nn.functional.normalize(embed(texts)).numpy()

    if not has_extra:
        raise ModelError(needs_extra("vectors"))
    from sentence_transformers import SentenceTransformer

    quieten_transformers()
    model = SentenceTransformer(str(folder), device=placement.device, model_kwargs={"dtype": placement.dtype})
    return lambda texts: np.asarray(model.encode(list(texts), normalize_embeddings=True), dtype=np.float32)


def load_answerer(folder: Path, placement: Placement) -> Callable[[Sequence[Pair]], np.ndarray]:
    """For each question and passage, the likeliest answer's offsets in the passage and its probability."""
    config = _read_json(folder / "config.json")
    if not any(name.endswith("ForQuestionAnswering") for name in config.get("architectures", ())):
        raise ModelError("it is not a model that marks the answer to a question")

    tokenizer, model = load_pretrained(
        "AutoModelForQuestionAnswering", folder, placement, split_special_tokens=True
    )

    @torch.inference_mode()
    def answer(question: str, passage: str) -> tuple[float, float, float]:
        tokens = tokenizer(question, passage, truncation=True, max_length=_MAX_TOKENS, return_tensors="pt")
        inside = [index for index, part in enumerate(tokens.sequence_ids()) if part == 1]
        if not inside:
            return 0, 0, 0
        output = model(**tokens.to(placement.device))
        starts, ends = (
            logits[0, inside].float().softmax(-1) for logits in (output.start_logits, output.end_logits)
        )
        spans = starts.outer(ends).triu().tril(_ANSWER_TOKENS)
        first, last = (
            tokens.word_to_chars(tokens.token_to_word(inside[index]), sequence_index=1)
            for index in divmod(int(spans.argmax()), len(inside))
        )
        return first.start, last.end, float(spans.max())

    return lambda pairs: np.array([answer(*pair) for pair in pairs])


def _load_classifier(folder: Path, placement: Placement) -> Callable[[Sequence[Pair]], torch.Tensor]:
    config = _read_json(folder / "config.json")
    if not any(name.endswith("ForSequenceClassification") for name in config.get("architectures", ())):
        raise ModelError("it is not a model that classifies pairs of texts")
    limit = min(_MAX_TOKENS, config.get("max_position_embeddings", _MAX_TOKENS))
    if placement.device == "cpu" and can_pack(folder, config):
        return _in_packs(folder, limit, PackedEncoder(folder, config, placement).logits)

    tokenizer, model = load_pretrained(
        "AutoModelForSequenceClassification", folder, placement, split_special_tokens=True
    )

    @torch.inference_mode()
    def classify(pairs: Sequence[Pair]) -> torch.Tensor:
        by_length = torch.tensor([len(first) + len(second) for first, second in pairs]).argsort()
        logits = []
        for batch in torch.split(by_length, _PADDED_TEXTS):
            firsts, seconds = map(list, zip(*(pairs[index] for index in batch), strict=True))
            tokens = tokenizer(
                firsts, seconds, padding=True, truncation=True, max_length=limit, return_tensors="pt"
            )
            logits.append(model(**tokens.to(placement.device)).logits.float().cpu())
        return torch.cat(logits)[by_length.argsort()]

    return classify


def _in_packs(
    folder: Path, limit: int, encode: Callable[[Sequence[Encoding]], torch.Tensor]
) -> Callable[[Sequence[Any]], torch.Tensor]:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(limit)
    # "[SEP]" in a source is text, and must not end the premise.
    tokenizer.encode_special_tokens = True

    def packs(texts: Sequence[Any]) -> Iterator[list[Encoding]]:
        pack: list[Encoding] = []
        for text in texts:
            tokens = tokenizer.encode(text) if isinstance(text, str) else tokenizer.encode(*text)
            if pack and sum(map(len, pack)) + len(tokens) > _PACKED_TOKENS:
                yield pack
                pack = []
            pack.append(tokens)
        yield pack

    @torch.inference_mode()
    def run(texts: Sequence[Any]) -> torch.Tensor:
        return torch.cat([encode(pack) for pack in packs(texts)])

    return run


def _pools_by_mean(folder: Path) -> bool:
    if not all((folder / name).exists() for name in ("modules.json", "sentence_bert_config.json")):
        return False
    modules = {module["type"].rpartition(".")[2]: module for module in _read_json(folder / "modules.json")}
    if modules.keys() - {"Normalize"} != {"Transformer", "Pooling"}:
        return False
    pooling = _read_json(folder / modules["Pooling"]["path"] / "config.json")
    modes = [name for name, on in pooling.items() if name.startswith("pooling_mode") and on]
    return modes == ["pooling_mode_mean_tokens"]


def _read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())
