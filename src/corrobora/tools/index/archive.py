"""The user's own files as one corpus, with an index on disk for each given path."""

import sqlite3
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from corrobora.errors import InputError, StoreError
from corrobora.logic.words import terms
from corrobora.progress import Progress, ProgressHook, ignore_progress
from corrobora.tools.index.corpus import Hit, inverse_frequency
from corrobora.tools.index.embedding import Embed, count_missing, embed_missing
from corrobora.tools.index.files import Listing, list_files
from corrobora.tools.index.shelf import Location, Shelf
from corrobora.tools.index.update import is_current, update_words
from corrobora.tools.index.word_index import Match

_NAMED = 3


@dataclass
class Refresh:
    """The counts are of documents. A changed file's documents are both removed and added."""

    documents: int = 0
    added: int = 0
    removed: int = 0
    unreadable: list[str] = field(default_factory=list)
    """A message for each file or line that could not be read, now or when it was last changed."""
    unsupported: list[str] = field(default_factory=list)
    """The files of types that are not read."""
    pictures: int = 0
    missed: list[Path] = field(default_factory=list)
    """The unreadable files that may hold evidence."""

    @property
    def notes(self) -> list[str]:
        """All that the user should hear of what was left out."""
        notes = list(self.unreadable)
        if self.pictures:
            notes.append(f"Text inside the sources' picture files ({self.pictures}) is not searched.")
        if not (count := len(self.unsupported)):
            return notes
        files = (
            "1 file of an unsupported type was" if count == 1 else f"{count} files of unsupported types were"
        )
        return [*notes, f"{files} not read: {_briefly(self.unsupported, ', ')}."]


class Archive:
    """Searches may run in many threads, also during a refresh: they see the last finished one."""

    def __init__(self, paths: Sequence[Path], folder: Path) -> None:
        self._folder = folder.resolve()
        for path in paths:
            _require(path, path)
        # Outer folders come first, so that a path inside one needs no index of its own.
        locations = {location.root: location for location in (Location.of(p, self._folder) for p in paths)}
        self._locations = [locations[root] for root in sorted(locations)]
        self._shelves: list[Shelf] | None = None
        self._refreshing = threading.Lock()
        self.missed: list[Path] = []
        """As of the last refresh."""

    def refresh(self, progress: ProgressHook = ignore_progress) -> Refresh:
        """Index the files that are new or changed, and forget those that are gone."""
        result = Refresh()
        with self._refreshing, self._storing():
            shelves = []
            for location, listing, masked in self._listings(result):
                shelves.append(shelf := self._updated(location, listing, masked, result, progress))
                result.documents += shelf.documents
                result.unreadable += shelf.problems()
                result.missed += [
                    location.root / name for name, file in shelf.files.items() if file.is_missed
                ]
            self._shelves, self.missed = shelves, result.missed
        if not result.documents and not result.pictures:
            paths = _briefly([str(location.given) for location in self._locations], ", ")
            raise InputError(f"No readable document in {paths}. {_briefly(result.notes, ' ')}".strip())
        return result

    def search(
        self, query: str, limit: int, *, exclude: Collection[str] = (), within: str | None = None
    ) -> list[Hit]:
        weights = {term: self.rarity(term) for term in sorted(set(terms(query)))}
        return self._merged(lambda shelf: shelf.search(weights, limit, exclude, within), limit)

    def rarity(self, term: str) -> float:
        indexes = [shelf.words for shelf in self._current()]
        return inverse_frequency(sum(i.frequency(term) for i in indexes), sum(i.size for i in indexes))

    @property
    def vector_model(self) -> str | None:
        """The model that vectors were added with, for any of the paths."""
        return next(filter(None, (shelf.vectors.model() for shelf in self._current())), None)

    def add_vectors(self, model: str, embed: Embed, progress: ProgressHook = ignore_progress) -> int:
        """Embed the sentences that have no vector from `model` yet, and return their number."""
        shelves = self._current()
        done = 0
        with self._storing():
            if total := sum(count_missing(shelf, model) for shelf in shelves):
                progress(Progress("Adding vectors", 0, total))
            for shelf in shelves:
                shelf.vectors.use(model)
                for count in embed_missing(shelf, model, embed):
                    done += count
                    progress(Progress("Adding vectors", done, total))
                shelf.notice_new_vectors()
        return done

    def nearest(self, vector: NDArray[np.float32], limit: int, *, exclude: Collection[str] = ()) -> list[Hit]:
        """The closest by cosine, among the sentences that have a vector."""
        if (model := self.vector_model) is None:
            return []
        with self._storing():
            return self._merged(lambda shelf: shelf.nearest(model, vector, limit, exclude), limit)

    def close(self) -> None:
        self._shelves = None

    def _current(self) -> list[Shelf]:
        if self._shelves is None:
            self.refresh()
        return self._shelves or []

    def _merged(self, search: Callable[[Shelf], list[Match]], limit: int) -> list[Hit]:
        if limit < 1:
            return []
        found = [(match, shelf) for shelf in self._current() for match in search(shelf)]
        found.sort(key=lambda pair: pair[0].rank())
        return [
            Hit(shelf.load(match.document), match.position, match.score) for match, shelf in found[:limit]
        ]

    def _listings(self, result: Refresh) -> Iterator[tuple[Location, Listing, set[str]]]:
        """Each path that has files of its own, with the files that an earlier path has too."""
        seen: set[str] = set()
        for location in self._locations:
            # An unplugged drive must not be taken for an emptied folder.
            _require(location.root, location.given)
            listing = list_files(location.root, skip=self._folder)
            masked = {name for name, real in listing.real_paths.items() if real in seen}
            seen.update(listing.real_paths.values())
            if masked and len(masked) == len(listing.stamps):
                continue
            result.pictures += len(listing.pictures)
            result.unsupported += [str(location.given / name) for name in listing.unsupported]
            result.missed += [location.root / name for name in listing.unreadable]
            result.unreadable += [
                f"Cannot read {location.given / name}: {reason}."
                for name, reason in listing.unreadable.items()
            ]
            yield location, listing, masked

    def _updated(
        self, location: Location, listing: Listing, masked: set[str], result: Refresh, progress: ProgressHook
    ) -> Shelf:
        shelf = next((shelf for shelf in self._shelves or () if shelf.location == location), None)
        if (
            shelf
            and shelf.masked == masked
            and is_current(shelf.files, listing.stamps)
            and location.words.exists()
        ):
            shelf.notice_new_vectors()
            return shelf
        for folder in (self._folder, location.folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(location.folder / "lock"):
            files, added, removed = update_words(location.root, listing.stamps, location.words, progress)
            shelf = Shelf(location, files, masked)
            shelf.vectors.keep_only(shelf.sizes)
        result.added += added
        result.removed += removed
        return shelf

    @contextmanager
    def _storing(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            raise StoreError(
                f"Cannot keep an index in {self._folder}: {error}. Set CORROBORA_HOME to store it elsewhere."
            ) from error


def _require(path: Path, given: Path) -> None:
    try:
        path.stat()
    except FileNotFoundError as error:
        raise InputError(f"The source {given} does not exist.") from error
    except OSError as error:
        raise InputError(f"Cannot read the source {given}: {error.strerror}.") from error


def _briefly(items: Sequence[str], separator: str) -> str:
    more = f" and {len(items) - _NAMED} more" if len(items) > _NAMED else ""
    return separator.join(items[:_NAMED]) + more
