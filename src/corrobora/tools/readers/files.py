"""Read articles and sources from files."""

from collections.abc import Callable, Iterator
from pathlib import Path

from corrobora.documents import Document
from corrobora.errors import InputError
from corrobora.tools.readers.formats import ARTICLE_SUFFIXES, SOURCE_SUFFIXES, read_bytes
from corrobora.tools.readers.json_lines import numbered_objects, parse_document, parse_object
from corrobora.tools.readers.own_reports import OwnReportError, is_own_report, is_own_result
from corrobora.tools.readers.pictures import with_own_pictures
from corrobora.tools.readers.raw import MAX_JSON_LINES_BYTES, decode, load, naming

_JSON_LINES = (".jsonl", ".ndjson")
_NAMED_LINES = 3


def read_article(path: Path) -> Document:
    if path.suffix.lower() in SOURCE_SUFFIXES - ARTICLE_SUFFIXES and path.is_file():
        raise InputError(
            f"{path}: unsupported type for an article. "
            "Give it to --sources, or to `verify --batch` if it lists claims"
        )
    return with_own_pictures(_read_file(path, ARTICLE_SUFFIXES), path)


def read_sources(path: Path, on_error: Callable[[InputError], None] | None = None) -> Iterator[Document]:
    """Yield the documents of one file. Given `on_error`, a bad line of JSON Lines does not stop the rest.

    It hears of the first few bad lines, and then of how many more there were.
    """
    if path.suffix.lower() in _JSON_LINES:
        yield from _read_lines(path, on_error)
        return
    document = _read_file(path, SOURCE_SUFFIXES)
    if is_own_report(document):
        raise OwnReportError(path)
    yield document


def _read_file(path: Path, suffixes: frozenset[str]) -> Document:
    with naming(path):
        if path.suffix and path.suffix.lower() not in suffixes and path.is_file():
            raise InputError(
                f"unsupported type {path.suffix}. Save it as one of {', '.join(sorted(suffixes))}"
            )
        data = load(path)
    return read_bytes(data, name=str(path)).model_copy(update={"path": str(path)})


def _read_lines(path: Path, on_error: Callable[[InputError], None] | None) -> Iterator[Document]:
    with naming(path):
        lines = numbered_objects(decode(load(path, MAX_JSON_LINES_BYTES)))
    refused, bad_lines = False, 0
    for number, line in lines:
        where = f"{path}, line {number}"
        try:
            with naming(where):
                fields = parse_object(line)
                is_ours = is_own_result(fields) or is_own_report(document := parse_document(fields))
            if is_ours:
                # A file of results is named once, not once a line.
                if refused:
                    continue
                refused = True
                raise OwnReportError(where)
        except InputError as error:
            if on_error is None:
                raise
            if (bad_lines := bad_lines + 1) <= _NAMED_LINES:
                on_error(error)
        else:
            yield document.model_copy(update={"path": str(path)})
    if on_error and bad_lines > _NAMED_LINES:
        on_error(InputError(f"{path}: {bad_lines - _NAMED_LINES:,} more of its lines could not be read"))
