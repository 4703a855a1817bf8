"""What a word index holds, and the proof that its files are whole."""

import json
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from corrobora.tools.index.word_index import checksums

FORMAT = 3
"""Raise this when the stored form changes. A new release, which may read files otherwise, rebuilds too."""
_NAME = "manifest.json"


class FileRecord(NamedTuple):
    stamp: str
    documents: list[tuple[int, int]]
    """For each, a digest of what its vectors are made from, and its number of entries."""
    problems: list[str]
    is_missed: bool
    """Whether what could not be read may hold evidence, which our own report does not."""


def save_manifest(words: Path, files: dict[str, FileRecord]) -> None:
    draft = words / f"{_NAME}.new"
    draft.write_text(json.dumps({"version": _version(), "files": files, "checksums": checksums(words)}))
    draft.replace(words / _NAME)


def load_manifest(words: Path) -> dict[str, FileRecord] | None:
    """None if it is missing, damaged or of another version, or if the index has changed without it."""
    try:
        stored = json.loads((words / _NAME).read_bytes())
        if stored["version"] != _version() or stored["checksums"] != checksums(words):
            return None
        return {name: FileRecord(*row) for name, row in stored["files"].items()}
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _version() -> list[object]:
    return [FORMAT, version("corrobora"), version("tantivy")]
