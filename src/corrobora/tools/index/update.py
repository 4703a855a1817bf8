"""Bring the word index of one folder or file into step with its files."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from corrobora.errors import InputError
from corrobora.logic.segments import segment
from corrobora.progress import Progress, ProgressHook
from corrobora.tools.index.corpus import entries, fingerprint
from corrobora.tools.index.manifest import FileRecord, load_manifest, save_manifest
from corrobora.tools.index.records import pack
from corrobora.tools.index.word_index import WordWriter, write_words
from corrobora.tools.readers import read_sources
from corrobora.tools.readers.own_reports import OwnReportError
from corrobora.tools.readers.raw import MOSTLY_SCANNED

_READ_AGAIN = ""
"""The stamp of a file that the system failed to read, which may work next time."""


def update_words(
    root: Path, stamps: Mapping[str, str], words: Path, progress: ProgressHook
) -> tuple[dict[str, FileRecord], int, int]:
    """Return the index's files, and the numbers of documents added and removed. The caller holds the lock."""
    stored = load_manifest(words)
    if stored is None:
        shutil.rmtree(words, ignore_errors=True)
        words.mkdir(mode=0o700)
    elif is_current(stored, stamps):
        return stored, 0, 0
    before = stored or {}
    files = {name: file for name, file in before.items() if file.stamp == stamps.get(name)}
    stale = [
        fingerprint(document_name(name, number))
        for name in before.keys() - files.keys()
        for number in range(len(before[name].documents))
    ]
    changed = [name for name in stamps if name not in files]
    with write_words(words) as writer:
        writer.remove(stale)
        for done, name in enumerate(changed):
            progress(Progress("Indexing sources", done, len(changed)))
            files[name] = _add_file(writer, root, name, stamps[name])
    save_manifest(words, files)
    if changed:
        progress(Progress("Indexing sources", len(changed), len(changed)))
    return files, sum(len(files[name].documents) for name in changed), len(stale)


def is_current(files: Mapping[str, FileRecord], stamps: Mapping[str, str]) -> bool:
    return {name: file.stamp for name, file in files.items()} == stamps


def document_name(file: str, number: int) -> str:
    return f"{file}#{number}"


def _add_file(writer: WordWriter, root: Path, name: str, stamp: str) -> FileRecord:
    path = root / name
    documents: list[tuple[int, int]] = []
    errors: list[InputError] = []
    try:
        for document in read_sources(path, on_error=errors.append):
            # Other warnings matter only when the document is quoted. This one explains why it is not.
            errors += [InputError(f"{path}: {one}") for one in document.warnings if MOSTLY_SCANNED in one]
            segments = segment(document.text)
            if found := list(entries(document, segments)):
                writer.add(fingerprint(document_name(name, len(documents))), pack(document, segments), found)
                digest = fingerprint("\0".join(f"{entry.position} {entry.embedded}" for entry in found))
                documents.append((digest, len(found)))
    except InputError as error:
        errors.append(error)
    if any(isinstance(error.__cause__ or error.__context__, OSError) for error in errors):
        stamp = _READ_AGAIN
    problems = [str(error) for error in errors]
    if not documents and not problems:
        problems.append(f"{path} has no sentences or table rows.")
    return FileRecord(
        stamp, documents, problems, not all(isinstance(error, OwnReportError) for error in errors)
    )
