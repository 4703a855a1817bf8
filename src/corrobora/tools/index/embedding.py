"""Make the vectors that a shelf still lacks."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice

import numpy as np
from numpy.typing import NDArray

from corrobora.tools.index.corpus import Entry, entries
from corrobora.tools.index.shelf import Shelf

Embed = Callable[[Sequence[str]], NDArray[np.float32]]
"""Gives one row of length 1 for each text."""

_BATCH = 256


def count_missing(shelf: Shelf, model: str) -> int:
    have = shelf.vectors.counts(model)
    return sum(size - have.get(digest, 0) for digest, size in shelf.sizes.items())


def embed_missing(shelf: Shelf, model: str, embed: Embed) -> Iterator[int]:
    """Store a batch at a time, so that an interrupted run loses little, and yield each batch's size."""
    missing = _missing(shelf, model)
    while batch := list(islice(missing, _BATCH)):
        vectors = embed([entry.embedded for _, _, entry in batch])
        pieces = []
        for digest, group in groupby(range(len(batch)), key=lambda row: batch[row][0]):
            rows = list(group)
            pieces.append(
                (digest, batch[rows[0]][1], [batch[row][2].position for row in rows], vectors[rows])
            )
        shelf.vectors.add(model, pieces)
        yield len(batch)


def _missing(shelf: Shelf, model: str) -> Iterator[tuple[int, int, Entry]]:
    have = shelf.vectors.counts(model)
    for digest, size in shelf.sizes.items():
        done = have.get(digest, 0)
        if done < size:
            source = shelf.load(shelf.by_digest[digest][0])
            for number, entry in islice(enumerate(entries(source.document, source.segments)), done, None):
                yield digest, number, entry
