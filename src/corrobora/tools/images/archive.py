"""Where the user's sources have a picture already. Only changed files are hashed again."""

import os
import re
import sqlite3
import threading
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np
from filelock import FileLock
from PIL import Image

from corrobora.documents import Document, Picture
from corrobora.errors import InputError, StoreError
from corrobora.tools.images.hashes import (
    HASH_BYTES,
    HASH_SIDE,
    SAME_PICTURE,
    detail_agreement,
    near,
    picture_hash,
)
from corrobora.tools.images.metadata import read_exif
from corrobora.tools.images.pixels import open_picture
from corrobora.tools.index.files import list_files
from corrobora.tools.index.shelf import Location
from corrobora.tools.readers import read_sources
from corrobora.tools.readers.pictures import PICTURE_SUFFIXES, load_picture, picture_file
from corrobora.tools.readers.raw import load

_FILE = "pictures-1.sqlite"
"""Raise the number when the tables or the hash change."""
_TABLES = """
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS files (path BLOB PRIMARY KEY, stamp TEXT);
CREATE TABLE IF NOT EXISTS pictures (path BLOB, number INTEGER, hash BLOB, shown BLOB);
CREATE INDEX IF NOT EXISTS by_path ON pictures (path);
CREATE INDEX IF NOT EXISTS by_shown ON pictures (shown);
"""
_MAY_SHOW = re.compile(rb"!\0?\[|<\0?[iI]\0?[mM]|word/media/")
_DOCUMENTS = (".md", ".markdown", ".txt", ".html", ".htm", ".xhtml", ".docx")
_MOST_COPIES = 20


@dataclass(frozen=True)
class Use:
    document: Document
    """The text that shows the picture. For a file that none shows, its EXIF's description and date."""
    picture: Picture
    is_unchanged: bool = False
    """No part of it was seen to differ."""


class PictureArchive:
    def __init__(self, paths: Sequence[Path], folder: Path) -> None:
        self._folder = folder.resolve()
        self._locations = [Location.of(path, self._folder) for path in paths]
        self._lock = threading.Lock()

    def refresh(self) -> int:
        """Return how many files were read."""
        with self._tables() as tables:
            return sum(self._update(location, db) for location, db in tables)

    def uses_of(self, picture: Image.Image) -> list[Use]:
        """As of the last refresh."""
        with self._tables() as tables:
            return list(dict.fromkeys(use for location, db in tables for use in _uses(picture, location, db)))

    @contextmanager
    def _tables(self) -> Iterator[Iterator[tuple[Location, sqlite3.Connection]]]:
        try:
            with self._lock, closing(self._opened()) as tables:
                yield tables
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"Cannot keep the index of pictures in {self._folder}: {error}.") from error

    def _opened(self) -> Generator[tuple[Location, sqlite3.Connection], None, None]:
        for location in self._locations:
            for folder in (self._folder, location.folder):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with (
                FileLock(location.folder / "pictures.lock"),
                closing(_connect(location.folder / _FILE)) as db,
            ):
                yield location, db

    def _update(self, location: Location, db: sqlite3.Connection) -> int:
        listing = list_files(location.root, skip=self._folder)
        texts = {listing.real_paths[name]: stamp for name, stamp in listing.stamps.items()}
        stamps = listing.pictures | {
            path: stamp for path, stamp in texts.items() if path.lower().endswith(_DOCUMENTS)
        }
        now = {os.fsencode(path): stamp for path, stamp in stamps.items()}
        stored = dict(db.execute("SELECT path, stamp FROM files"))
        with db:
            stale = [(path,) for path, stamp in stored.items() if now.get(path) != stamp]
            db.executemany("DELETE FROM files WHERE path = ?", stale)
            db.executemany("DELETE FROM pictures WHERE path = ?", stale)
        changed = [path for path, stamp in now.items() if stored.get(path) != stamp]
        for path in changed:
            rows = [(path, *row) for row in _rows(_as_path(path))]
            # One file at a time, so that an interrupted run keeps its work.
            with db:
                db.executemany("INSERT INTO pictures VALUES (?, ?, ?, ?)", rows)
                db.execute("INSERT INTO files VALUES (?, ?)", (path, now[path]))
        return len(changed)


def _connect(path: Path) -> sqlite3.Connection:
    """An index that is damaged is made again."""
    db = sqlite3.connect(path)
    with suppress(sqlite3.DatabaseError):
        if db.execute("PRAGMA quick_check").fetchone() == ("ok",):
            return db.executescript(_TABLES).connection
    db.close()
    path.unlink()
    return sqlite3.connect(path).executescript(_TABLES).connection


def _rows(path: Path) -> Iterator[tuple[int | None, bytes | None, bytes | None]]:
    """For each picture: its number in the document, and its hash or else the file that holds it."""
    with suppress(InputError):
        if path.suffix.lower() in PICTURE_SUFFIXES:
            yield None, picture_hash(open_picture(load_picture(path), HASH_SIDE)), None
        elif _MAY_SHOW.search(load(path)):
            for number, picture in enumerate(next(read_sources(path)).pictures):
                if file := picture_file(picture, path):
                    yield number, None, os.fsencode(file)
                elif picture.content:
                    with suppress(InputError):
                        yield number, picture_hash(open_picture(picture.data, HASH_SIDE)), None


def _uses(picture: Image.Image, location: Location, db: sqlite3.Connection) -> Iterator[Use]:
    rows = db.execute("SELECT path, number, hash FROM pictures WHERE hash IS NOT NULL").fetchall()
    hashes = np.frombuffer(b"".join(row[2] for row in rows), np.uint8).reshape(-1, HASH_BYTES)
    for path, number, _ in (rows[at] for at in islice(near(picture, hashes), _MOST_COPIES)):
        # A file may have changed since the refresh.
        with suppress(InputError, IndexError):
            use = None if number is None else _use(location, path, number)
            copy = open_picture(use.picture.data if use else load_picture(_as_path(path)), HASH_SIDE)
            if (agreement := detail_agreement(picture, copy)) < SAME_PICTURE:
                continue
            shown = db.execute("SELECT path, number FROM pictures WHERE shown = ?", (path,)).fetchall()
            uses = [use] if use else [_use(location, *row) for row in shown]
            if not uses:
                exif, name = read_exif(copy), location.as_given(os.fsdecode(path))
                loose = Document(text=exif.description, path=name, date=exif.taken)
                uses = [Use(loose, Picture(address=name, caption=exif.description))]
            yield from (replace(one, is_unchanged=agreement == 1) for one in uses)


def _use(location: Location, path: bytes, number: int) -> Use:
    document = next(read_sources(_as_path(path)))
    named = document.model_copy(update={"path": location.as_given(os.fsdecode(path))})
    return Use(named, document.pictures[number])


def _as_path(stored: bytes) -> Path:
    return Path(os.fsdecode(stored))
