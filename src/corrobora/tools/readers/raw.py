"""What every format shares: loading bytes within limits, decoding them, and naming the input in errors."""

import io
import math
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from corrobora.errors import InputError

MEGABYTE = 2**20
MAX_BYTES = 100 * MEGABYTE
MAX_JSON_LINES_BYTES = 500 * MEGABYTE
_MAX_UNPACKED_BYTES = 250 * MEGABYTE
_WESTERN = re.compile(r"iso.?8859.1|latin.?1|.*ascii|utf.?8")
MOSTLY_SCANNED = "Most pages have no text layer, and were not read"
NOT_TEXT = "binary data, not text. If it is text, save it as UTF-8"


@contextmanager
def naming(name: object) -> Iterator[None]:
    """Put the input's name in front of the cause."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from (error.__cause__ or error)


@contextmanager
def parsing(kind: str) -> Iterator[None]:
    """Parsers raise nearly any exception on a damaged file."""
    try:
        yield
    except (InputError, ImportError):
        raise
    except Exception as error:
        raise InputError(f"damaged, cut off or not a real {kind} file ({error})") from error


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"too large: the limit is {limit // MEGABYTE} MB. Split it into smaller files")


def load(path: Path, limit: int = MAX_BYTES) -> bytes:
    try:
        if path.is_dir():
            raise InputError("this is a folder, not a file")
        size = path.stat().st_size
        check_size(size, limit)
        with path.open("rb") as file:
            # A pipe has no size, so the read itself is bounded too.
            data = file.read(size or limit + 1)
    except FileNotFoundError as error:
        raise InputError("no such file") from error
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})") from error
    check_size(len(data), limit)
    if not data:
        raise InputError("the file is empty")
    return data


def decode(data: bytes, charset: str | None = None) -> str:
    from charset_normalizer import from_bytes

    # Browsers read Latin-1 as Windows-1252, and so pages rely on it.
    legacy = charset if charset and not _WESTERN.fullmatch(charset) else "cp1252"
    # With no sample to score, the first that fits wins. Scores would misread UTF-8 that has many symbols.
    encodings = ["utf_8", "utf_16", legacy]
    best = from_bytes(data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=encodings).best()
    if best is None:
        raise InputError(NOT_TEXT)
    return str(best)


def office_parts(data: bytes) -> list[str]:
    """Name the parts of a Word or Excel file, after checking that it is safe to unpack."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("encrypted, or in Office's old format. Save it as .docx or .xlsx without a password")
    with parsing("Word or Excel"), zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(sum(part.file_size for part in archive.infolist()), _MAX_UNPACKED_BYTES)
        return archive.namelist()
