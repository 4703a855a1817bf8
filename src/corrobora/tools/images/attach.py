"""Give an article the pictures that the user names."""

import os
from collections.abc import Sequence
from pathlib import Path

from corrobora.documents import Document, Picture
from corrobora.errors import UsageError
from corrobora.logic.plain_text import plain_text
from corrobora.tools.readers.pictures import INSTALL, MAX_PICTURES, can_check_pictures, load_picture
from corrobora.tools.readers.raw import naming

_LONGEST_POST = 600


def with_images(document: Document, paths: Sequence[str | os.PathLike[str]]) -> Document:
    """A post is the caption of its pictures; a longer text lends them its headline."""
    if not paths:
        return document
    if not can_check_pictures():
        raise UsageError(f"Checking pictures needs the images extra: {INSTALL}")
    if len(paths) > MAX_PICTURES:
        raise UsageError(f"Give at most {MAX_PICTURES} pictures with one article.")
    caption = plain_text(document.text.lstrip("# ")) if len(document.text) <= _LONGEST_POST else document.title
    given = []
    for path in paths:
        with naming(path):
            data = load_picture(Path(path).expanduser())
        given.append(Picture(address=os.fspath(path), caption=caption or "").holding(data))
    return document.model_copy(update={"pictures": (*document.pictures, *given)})
