"""A dense layer in 8-bit integers, which x86 processors multiply two to four times as fast as floats.

Plain rounding ruins DeBERTa, because a few huge inputs set the step for all the others. So inputs and
weights are first turned by the same Hadamard rotation, as in QuaRot (Ashkboos et al. 2024), which leaves
their product as it was and spreads each outlier over its neighbours. Each row then gets a step of its
own, so that no text's result depends on what else is in the batch.
"""

from functools import cache, reduce

import torch
from torch import Tensor

from corrobora.models.linear import Linear

BLOCK = 32
# Without VNNI, pairs of products are summed in 16 bits. Weights of 7 bits cannot overflow that.
_LARGEST_WEIGHT = 63
_LARGEST_INPUT = 127
_ZERO = 128


class Int8Linear:
    def __init__(self, weight: Tensor, bias: Tensor, *, gelu: bool = False) -> None:
        turned, steps = _turned(weight, _LARGEST_WEIGHT)
        whole = turned.div_(steps).round_().to(torch.int8)
        # oneDNN's own layout would save a twentieth of each call, and add seconds to the start.
        self._weight = whole.T.contiguous().to_mkldnn()
        self._steps, self._zeros = steps[:, 0], torch.zeros(len(weight), dtype=torch.int64)
        self._bias, self._gelu = bias.to(torch.float32, copy=True), gelu

    def __call__(self, rows: Tensor) -> Tensor:
        turned, steps = _turned(rows, _LARGEST_INPUT)
        # Unsigned: for signed inputs oneDNN falls back to a kernel that is a thousand times slower.
        whole = turned.mul_(1 / steps).add_(_ZERO + 0.5).to(torch.uint8)
        result = self.multiply(whole).mul_(steps).add_(self._bias)
        if self._gelu:
            torch.ops.aten.gelu_(result)
        return result

    def multiply(self, whole: Tensor) -> Tensor:
        """Rows that are rounded already."""
        result: Tensor = torch.ops.onednn.qlinear_pointwise(
            whole,
            1.0,
            _ZERO,
            self._weight,
            self._steps,
            self._zeros,
            None,
            1.0,
            0,
            torch.float32,
            "none",
            [],
            "",
        )
        return result


def _turned(rows: Tensor, largest: int) -> tuple[Tensor, Tensor]:
    """The rotated rows, and for each the step that makes its peak `largest`."""
    turned = _rotation()(rows.reshape(-1, BLOCK)).view(rows.shape)
    peaks = torch.maximum(turned.amax(1, keepdim=True), -turned.amin(1, keepdim=True))
    return turned, peaks.clamp_(min=1e-9) / largest


@cache
def _rotation() -> Linear:
    halves = torch.tensor([[1.0, 1.0], [1.0, -1.0]]) / 2**0.5
    hadamard = reduce(torch.kron, [halves] * (BLOCK.bit_length() - 1))
    return Linear(hadamard, torch.zeros(BLOCK), torch.float32)
