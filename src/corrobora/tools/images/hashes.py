"""Tell that two files hold one picture, whatever their size and compression.

A hash of the coarse shapes finds candidates quickly. Screenshots of one app and charts of one design
share those shapes, so the fine detail must agree too.
"""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps

HASH_SIDE = 256
"""A picture need be decoded no larger than this."""
HASH_BYTES = 32
_GRID = 64
_FREQUENCIES = 16
_COSINES = np.cos(np.pi / _GRID * np.outer(np.arange(1, _FREQUENCIES + 1), np.arange(_GRID) + 0.5))
_MOST_BITS_APART = 48
_FLAT = 1.0
_DETAIL_SIDE = 128
_TILE = 8
_NOISE = 60.0
_ALIKE = 0.7
SAME_PICTURE = 0.85
"""The least `detail_agreement` of two copies."""


def picture_hash(picture: Image.Image) -> bytes | None:
    """The signs of the 256 lowest frequencies. None for a blank picture, which would match any other."""
    grey = np.asarray(picture.convert("L").resize((_GRID, _GRID), Image.Resampling.BILINEAR), dtype=float)
    if grey.std() < _FLAT:
        return None
    waves = _COSINES @ grey @ _COSINES.T
    return np.packbits(waves > np.median(waves)).tobytes()


def near(picture: Image.Image, hashes: NDArray[np.uint8]) -> list[int]:
    """The rows of `hashes` that may be this picture or its mirror image, the nearest first."""
    own = [found for one in (picture, ImageOps.mirror(picture)) if (found := picture_hash(one))]
    if not own:
        return []
    apart = np.min(
        [np.bitwise_count(hashes ^ np.frombuffer(one, np.uint8)).sum(axis=1) for one in own], axis=0
    )
    return sorted(np.flatnonzero(apart <= _MOST_BITS_APART).tolist(), key=apart.__getitem__)


def detail_agreement(one: Image.Image, other: Image.Image) -> float:
    """Of the tiles in which either has edges, the share in which both have the same.

    By tiles, because a template's frame would outweigh other words inside it in a single correlation.
    """
    width, height = (
        max(min(a, b, _DETAIL_SIDE) // _TILE, 1) for a, b in zip(one.size, other.size, strict=True)
    )
    first = _tiles(one, width, height)
    shares = []
    for second in (_tiles(other, width, height), _tiles(ImageOps.mirror(other), width, height)):
        energy = (first**2 + second**2).mean(axis=(1, 3))
        is_alike = 2 * (first * second).mean(axis=(1, 3)) > _ALIKE * energy
        has_edges = energy > _NOISE
        shares.append(float(is_alike[has_edges].mean()) if has_edges.any() else 0.0)
    return max(shares)


def _tiles(picture: Image.Image, width: int, height: int) -> NDArray[np.float64]:
    grey = picture.convert("L").resize((width * _TILE, height * _TILE), Image.Resampling.BILINEAR)
    blurred = np.asarray(grey.filter(ImageFilter.GaussianBlur(2)), dtype=np.float64)
    edges: NDArray[np.float64] = np.asarray(grey, dtype=np.float64) - blurred
    return edges.reshape(height, _TILE, width, _TILE)
