"""The pictures that a text shows: where they are, and how much of them may be read."""

import base64
import os
from pathlib import Path
from urllib.parse import unquote, urlsplit

from corrobora.documents import Document, Picture, Span
from corrobora.errors import InputError
from corrobora.tools.readers.raw import MEGABYTE, load

PICTURE_SUFFIXES = frozenset([".jpg", ".jpeg", ".png", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".avif"])
MAX_PICTURES = 20
MAX_PICTURE_BYTES = 30 * MEGABYTE
# Pages put a tiny picture in place of each one that loads later.
_SMALLEST_INLINE = 2000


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
    except ValueError:
        return None


def span_of(caption: str, text: str) -> Span | None:
    start = text.find(caption) if caption else -1
    return (start, start + len(caption)) if start >= 0 else None


def picture_file(picture: Picture, document_path: Path) -> Path | None:
    """The real path that a picture's address names, seen from its document."""
    if picture.content or picture.is_on_web:
        return None
    try:
        return Path(os.path.realpath(document_path.parent / unquote(urlsplit(picture.address).path)))
    except ValueError:
        return None


def filled(picture: Picture, path: Path) -> Picture:
    """With the file's content, or with the reason why it cannot be had."""
    try:
        return picture.holding(load_picture(path))
    except InputError as error:
        return picture.model_copy(update={"problem": str(error)})


def load_picture(path: Path) -> bytes:
    # A pipe or a device would never end.
    if not os.path.isfile(path):  # noqa: PTH113 - never raises.
        raise InputError("no such file")
    if path.stat().st_size > MAX_PICTURE_BYTES:
        raise InputError(f"too large: the limit for a picture is {MAX_PICTURE_BYTES // MEGABYTE} MB")
    return load(path, MAX_PICTURE_BYTES)


def with_own_pictures(article: Document, path: Path) -> Document:
    """An article may come from a stranger, so it can have only the pictures in its own folder read."""
    pictures = list(article.pictures)
    for number, picture in enumerate(pictures[:MAX_PICTURES]):
        file = picture_file(picture, path)
        if file and file.is_relative_to(path.parent.resolve()) and file.suffix.lower() in PICTURE_SUFFIXES:
            pictures[number] = filled(picture, file)
    return article.model_copy(update={"pictures": tuple(pictures)})
