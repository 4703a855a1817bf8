"""BERT and DeBERTa-v3 on a CPU, without transformers.

Texts are laid end to end, so no work goes to padding, and DeBERTa's relative positions are
projected once at load where transformers projects them in every layer of every call.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate, chain, pairwise
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from tokenizers import Encoding
from torch import Tensor
from torch.nn import functional

from corrobora.models.allocator import reuse_freed_memory
from corrobora.models.device import Placement
from corrobora.models.int8 import BLOCK, Int8Linear
from corrobora.models.linear import Linear

# oneDNN compiles a kernel for each number of rows, so keep the different numbers few.
_ROW_STEP = 16
# In a narrower model, rounding the inputs costs more than integers save over bfloat16.
_WIDE = 768


def can_pack(folder: Path, config: Mapping[str, Any]) -> bool:
    """Whether this module computes exactly what transformers would for the model."""
    plain_bert = (
        config.get("model_type") == "bert" and config.get("position_embedding_type", "absolute") == "absolute"
    )
    deberta_v3 = (
        config.get("model_type") == "deberta-v2"
        and config.get("relative_attention")
        and config.get("share_att_key")
        and config.get("position_buckets", 0) > 0
        and config.get("max_relative_positions", -1) < 1
        and config.get("norm_rel_ebd") == "layer_norm"
        and config.get("pooler_hidden_act") == "gelu"
        and all(kind in config.get("pos_att_type", ()) for kind in ("c2p", "p2c"))
        and config.get("embedding_size", config["hidden_size"]) == config["hidden_size"]
        and not config.get("position_biased_input", True)
        and not config.get("type_vocab_size")
        and not config.get("conv_kernel_size")
    )
    return bool(
        (plain_bert or deberta_v3)
        and config.get("hidden_act") == "gelu"
        and (folder / "model.safetensors").exists()
        and (folder / "tokenizer.json").exists()
    )


class _Weights:
    def __init__(self, folder: Path, config: Mapping[str, Any], placement: Placement) -> None:
        self.tensors = {
            name.removeprefix("bert.").removeprefix("deberta."): tensor
            for name, tensor in load_file(folder / "model.safetensors").items()
        }
        self.config, self.dtype = config, placement.dtype
        self.int8: bool = (
            placement.int8
            and "classifier.weight" in self.tensors
            and (placement.dtype == torch.float32 or config["hidden_size"] >= _WIDE)
            and config["hidden_size"] % BLOCK == config["intermediate_size"] % BLOCK == 0
        )
        self.relative: bool = config["model_type"] == "deberta-v2"

    def linear(
        self, *names: str, gelu: bool = False, dtype: torch.dtype | None = None
    ) -> Linear | Int8Linear:
        """One layer that gives the outputs of the named ones side by side."""
        weight, bias = (
            torch.cat([self.tensors[f"{name}.{part}"] for name in names]) for part in ("weight", "bias")
        )
        if self.int8 and dtype is None:
            return Int8Linear(weight, bias, gelu=gelu)
        return Linear(weight, bias, dtype or self.dtype, gelu=gelu)

    def norm(self, name: str) -> torch.nn.LayerNorm:
        norm = torch.nn.LayerNorm(self.config["hidden_size"], eps=self.config["layer_norm_eps"])
        norm.load_state_dict({part: self.tensors[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias")})
        return norm.requires_grad_(False)


class _Layer:
    def __init__(self, weights: _Weights, number: int, distances: tuple[Tensor, Tensor] | None) -> None:
        name = f"encoder.layer.{number}"
        suffix = "_proj" if weights.relative else ""
        self._dtype = weights.dtype
        self._heads: int = weights.config["num_attention_heads"]
        self._project = weights.linear(
            *(f"{name}.attention.self.{part}{suffix}" for part in ("query", "key", "value"))
        )
        self._merge = weights.linear(f"{name}.attention.output.dense")
        self._widen = weights.linear(f"{name}.intermediate.dense", gelu=True)
        self._narrow = weights.linear(f"{name}.output.dense")
        self._norms = weights.norm(f"{name}.attention.output"), weights.norm(f"{name}.output")
        head_size = weights.config["hidden_size"] // self._heads
        self._scale = 1 / math.sqrt(head_size * (3 if weights.relative else 1))
        self._positions: tuple[Tensor, Tensor] | None = None
        if distances is not None:
            vectors, bucket_of_distance = distances
            queries, keys, _ = self._by_head(vectors) * self._scale
            self._positions = queries.mT[..., bucket_of_distance], keys.mT[..., bucket_of_distance.flip(0)]

    def __call__(self, rows: Tensor, bounds: Sequence[int], keep: Tensor | None) -> Tensor:
        projected = self._by_head(rows)
        attended = projected.new_zeros(len(rows), self._heads, projected.shape[-1])
        for start, end in pairwise(bounds):
            query, key, value = projected[:, :, start:end]
            # At these lengths, torch's fused attention is up to twice as slow.
            scores = self._position_bias(query, key).baddbmm_(query, key.mT, alpha=self._scale)
            attended[start:end] = torch.bmm(scores.softmax(-1), value).transpose(0, 1)
        if keep is not None:
            rows, attended = rows[keep], attended[keep]
        # The running sum stays in float32, which keeps bfloat16 close to it at little cost.
        rows = self._norms[0](rows + self._merge(attended.flatten(1)))
        result: Tensor = self._norms[1](rows + self._narrow(self._widen(rows)))
        return result

    def _by_head(self, rows: Tensor) -> Tensor:
        return self._project(rows).to(self._dtype).view(len(rows), 3, self._heads, -1).permute(1, 2, 0, 3)

    def _position_bias(self, query: Tensor, key: Tensor) -> Tensor:
        length = query.shape[1]
        if self._positions is None:
            return query.new_zeros(self._heads, length, length)
        middle = self._positions[0].shape[-1] // 2
        queries, keys = (table[..., middle - length + 1 : middle + length] for table in self._positions)
        # Each row is scored against every distance; skewed strides then pick the distance of each pair.
        shape, per_head, skew = (self._heads, length, length), length * (2 * length - 1), 2 * length - 2
        to_position = torch.bmm(query, keys).as_strided(shape, (per_head, skew, 1), length - 1)
        from_position = torch.bmm(key, queries).as_strided(shape, (per_head, 1, skew), length - 1)
        return to_position + from_position


def _distances(weights: _Weights) -> tuple[Tensor, Tensor]:
    """DeBERTa's position vectors, and which of them stands for each distance from -limit to +limit."""
    buckets, longest = weights.config["position_buckets"], weights.config["max_position_embeddings"]
    exact = buckets // 2
    distance = torch.arange(1 - longest, longest)
    size = distance.abs()
    growth = torch.log(size.clamp(min=exact) / exact) / torch.log(torch.tensor((longest - 1) / exact))
    bucket = torch.where(size <= exact, size, torch.ceil(growth * (exact - 1)).long() + exact)
    vectors = weights.norm("encoder")(weights.tensors["encoder.rel_embeddings.weight"].float())
    return vectors, (bucket * distance.sign() + buckets).clamp(0, 2 * buckets - 1)


class PackedEncoder:
    def __init__(self, folder: Path, config: Mapping[str, Any], placement: Placement) -> None:
        reuse_freed_memory()
        weights = _Weights(folder, config, placement)
        self._relative = weights.relative
        kinds = ("word",) if weights.relative else ("word", "position", "token_type")
        self._tables = [weights.tensors[f"embeddings.{kind}_embeddings.weight"] for kind in kinds]
        self._norm = weights.norm("embeddings")
        distances = _distances(weights) if weights.relative else None
        self._layers = [_Layer(weights, number, distances) for number in range(config["num_hidden_layers"])]
        self._head = [
            weights.linear(name, dtype=torch.float32)
            for name in ("pooler.dense", "classifier")
            if "classifier.weight" in weights.tensors
        ]

    def logits(self, texts: Sequence[Encoding]) -> Tensor:
        pool, classify = self._head
        pooled = pool(self._encode(texts, first_only=True))
        return classify(functional.gelu(pooled) if self._relative else pooled.tanh())

    def means(self, texts: Sequence[Encoding]) -> Tensor:
        lengths = [len(text) for text in texts]
        rows = self._encode(texts, first_only=False)[: sum(lengths)]
        return torch.stack([part.mean(0) for part in torch.split(rows, lengths)])

    def _encode(self, texts: Sequence[Encoding], *, first_only: bool) -> Tensor:
        bounds = [0, *accumulate(map(len, texts))]
        filler = [0] * (-bounds[-1] % _ROW_STEP)
        columns = (
            (text.ids for text in texts),
            (range(len(text)) for text in texts),
            (text.type_ids for text in texts),
        )
        looked_up = [
            table[torch.tensor([*chain.from_iterable(column), *filler])].float()
            for table, column in zip(self._tables, columns, strict=False)
        ]
        rows: Tensor = self._norm(torch.stack(looked_up).sum(0))
        for layer in self._layers[:-1]:
            rows = layer(rows, bounds, None)
        return self._layers[-1](rows, bounds, torch.tensor(bounds[:-1]) if first_only else None)
