"""The pictures that a text shows: where they are, and how much of them may be read."""

import base64
import binascii
import os
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import unquote, urlsplit

from corrobora.documents import Document, Picture, Span
from corrobora.errors import InputError
from corrobora.tools.readers.raw import MEGABYTE, load

PICTURE_SUFFIXES = frozenset([".jpg", ".jpeg", ".png", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".avif"])
MAX_PICTURES = 20
MAX_PICTURE_BYTES = 30 * MEGABYTE
INSTALL = 'pip install "corrobora[images]"'
_EXTRA = ("PIL", "rapidocr", "onnxruntime", "c2pa")
# Pages put a tiny picture in place of each one that loads later.
_SMALLEST_INLINE = 2000


def can_check_pictures() -> bool:
    return all(map(find_spec, _EXTRA))


def picture_at(address: str, caption: str, span: Span | None) -> Picture | None:
    """None for what is no photograph or screenshot: a drawing in SVG, a placeholder."""
    picture = Picture(address=address, caption=caption, span=span)
    if not address.startswith("data:"):
        return picture if address and not address.lower().partition("?")[0].endswith(".svg") else None
    kind, _, content = address.partition(";base64,")
    if len(content) < _SMALLEST_INLINE or "svg" in kind:
        return None
    try:
        return picture.model_copy(update={"address": "embedded"}).holding(base64.b64decode(content))
    except (binascii.Error, ValueError):
        return None


def picture_file(picture: Picture, document_path: Path) -> Path | None:
    """The real path that a picture's address names, seen from its document."""
    if picture.content or picture.is_on_web:
        return None
    try:
        return Path(os.path.realpath(document_path.parent / unquote(urlsplit(picture.address).path)))
    except ValueError:
        return None


def load_picture(path: Path) -> bytes:
    if os.path.isfile(path) and path.stat().st_size > MAX_PICTURE_BYTES:  # noqa: PTH113 - never raises.
        raise InputError(f"too large: the limit for a picture is {MAX_PICTURE_BYTES // MEGABYTE} MB")
    return load(path, MAX_PICTURE_BYTES)


def with_own_pictures(article: Document) -> Document:
    """Read the pictures in the article's folder, and warn of those that will not be checked."""
    if not article.pictures:
        return article
    pictures, warnings = [], []
    if not can_check_pictures():
        warnings.append(f"Its pictures were not checked. That needs the images extra: {INSTALL}")
    else:
        for picture in article.pictures[:MAX_PICTURES]:
            try:
                pictures.append(picture if picture.content or picture.is_on_web else _read(picture, article))
            except InputError as error:
                warnings.append(f"The picture {picture.address} was not checked: {error}.")
        if len(article.pictures) > MAX_PICTURES:
            warnings.append(f"Only the first {MAX_PICTURES} of its {len(article.pictures)} pictures count.")
    return article.model_copy(update={"pictures": tuple(pictures), "warnings": (*article.warnings, *warnings)})


def _read(picture: Picture, article: Document) -> Picture:
    """An article may come from a stranger, and must not choose which of the user's files are read."""
    path = picture_file(picture, Path(article.path)) if article.path else None
    if path is None or not path.is_relative_to(Path(article.path or "").parent.resolve()):
        raise InputError("it is not in the article's folder (--image takes it from anywhere)")
    if path.suffix.lower() not in PICTURE_SUFFIXES:
        raise InputError(f"its type is none of {', '.join(sorted(PICTURE_SUFFIXES))}")
    if not os.path.isfile(path):  # noqa: PTH113 - never raises.
        raise InputError("no such file")
    return picture.holding(load_picture(path))
