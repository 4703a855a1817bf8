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
_MOST_BITS_APART = 64
_FLAT = 1.0
_DETAIL_SIDE = 128
_SAME_DETAIL = 0.8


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


def same_picture(one: Image.Image, other: Image.Image) -> bool:
    return detail_agreement(one, other) >= _SAME_DETAIL


def detail_agreement(one: Image.Image, other: Image.Image) -> float:
    """The correlation of their edges, at a size that the smaller one can show."""
    size = min(one.width, other.width, _DETAIL_SIDE), min(one.height, other.height, _DETAIL_SIDE)
    first, second = _edges(one, size), _edges(other, size)
    scale = np.linalg.norm(first) * np.linalg.norm(second) or 1.0
    return float(max((first * second).sum(), (first * second[:, ::-1]).sum()) / scale)


def _edges(picture: Image.Image, size: tuple[int, int]) -> NDArray[np.float64]:
    grey = picture.convert("L").resize(size, Image.Resampling.BILINEAR)
    edges = np.asarray(grey, dtype=np.float64) - np.asarray(grey.filter(ImageFilter.GaussianBlur(2)))
    # Or a few bold edges, such as a template's frame, would outweigh all the rest.
    limit = max(float(edges.std()), 1.0)
    return np.clip(edges, -limit, limit)
