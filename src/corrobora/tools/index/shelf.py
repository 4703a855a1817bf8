"""The indexes of one given folder or file, as they stood at one moment."""

import threading
from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corrobora.tools.index.corpus import Indexed, fingerprint
from corrobora.tools.index.manifest import FileRecord
from corrobora.tools.index.records import unpack
from corrobora.tools.index.update import document_name
from corrobora.tools.index.vectors import VectorIndex, VectorStore
from corrobora.tools.index.word_index import Match, WordIndex

_CACHED_DOCUMENTS = 128


class Location(NamedTuple):
    given: Path
    """As the user wrote it, for reports."""
    root: Path
    """The same from any working directory."""
    folder: Path
    """Where its indexes are."""

    @classmethod
    def of(cls, given: Path, indexes: Path) -> "Location":
        # A linked file keeps its own name, which tells its type.
        root = given.resolve() if given.is_dir() else given.parent.resolve() / given.name
        return cls(given, root, indexes / f"{fingerprint(str(root)):016x}")

    @property
    def words(self) -> Path:
        return self.folder / "words"

    def as_given(self, text: str) -> str:
        return text.replace(str(self.root), str(self.given), 1)

    def key(self, name: str) -> str:
        return f"{self.root}/{name}"


class Shelf:
    def __init__(self, location: Location, files: Mapping[str, FileRecord], masked: Collection[str]) -> None:
        """`masked` are the files that another shelf of the same archive also holds."""
        self.location, self.files, self.masked = location, files, masked
        self.words = WordIndex(location.words)
        self.vectors = VectorStore(location.folder)
        self.by_digest: dict[int, list[int]] = defaultdict(list)
        self.sizes: dict[int, int] = {}
        """The number of entries, by digest."""
        names: dict[int, str] = {}
        self._hidden: set[int] = set()
        for file, record in files.items():
            for number, (digest, size) in enumerate(record.documents):
                document = fingerprint(name := document_name(file, number))
                names[document] = name
                self.by_digest[digest].append(document)
                self.sizes[digest] = size
                if file in masked:
                    self._hidden.add(document)
        self.documents = len(names) - len(self._hidden)
        # Not a method: a cycle through `self` would keep a replaced shelf's memory until a collection.
        self.load = lru_cache(_CACHED_DOCUMENTS)(partial(_load, location, self.words, names))
        self._vector_index: VectorIndex | None = None
        self._vector_lock = threading.Lock()

    def problems(self) -> list[str]:
        return [
            self.location.as_given(problem)
            for name, file in sorted(self.files.items())
            if name not in self.masked
            for problem in file.problems
        ]

    def search(
        self, weights: Mapping[str, float], limit: int, exclude: Collection[str], within: str | None
    ) -> list[Match]:
        only = None
        if within is not None:
            if not (found := self._identify([within])):
                return []
            only = found.pop()
        return self.words.search(weights, limit, self._identify(exclude) | self._hidden, only)

    def nearest(
        self, model: str, vector: NDArray[np.float32], limit: int, exclude: Collection[str]
    ) -> list[Match]:
        with self._vector_lock:
            index = self._vector_index = self._vector_index or VectorIndex(
                self.vectors, model, self.by_digest
            )
        return index.search(vector, limit, self._identify(exclude) | self._hidden)

    def notice_new_vectors(self) -> None:
        with self._vector_lock:
            index = self._vector_index
            if index and index.version != (self.vectors.model(), self.vectors.changed_at()):
                self._vector_index = None

    def _identify(self, keys: Collection[str]) -> set[int]:
        prefix = self.location.key("")
        return {fingerprint(key.removeprefix(prefix)) for key in keys if key.startswith(prefix)}


def _load(location: Location, words: WordIndex, names: Mapping[int, str], number: int) -> Indexed:
    document, segments = unpack(words.record(number))
    if document.path:
        document = document.model_copy(update={"path": str(Path(location.as_given(document.path)))})
    return Indexed(location.key(names[number]), document, segments)
