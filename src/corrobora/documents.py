"""What readers produce: articles and sources, in one shape."""

import datetime as dt
from bisect import bisect_right

from pydantic import BaseModel, ConfigDict

Span = tuple[int, int]
"""Start and end of a slice of a text, in Python string offsets."""


class Link(BaseModel):
    model_config = ConfigDict(frozen=True)

    span: Span
    url: str


class Document(BaseModel):
    """A text with what is known of its origin.

    `text` is light Markdown whatever the file was: blank lines between blocks, `#` headings and
    pipe tables. Text and Markdown files keep their own characters.
    """

    model_config = ConfigDict(frozen=True)

    text: str
    title: str | None = None
    url: str | None = None
    path: str | None = None
    date: dt.date | None = None
    links: tuple[Link, ...] = ()
    page_starts: tuple[int, ...] = ()
    warnings: tuple[str, ...] = ()
    """What a reader should know of this document, such as hidden text that was left out."""

    @property
    def name(self) -> str:
        return self.url or self.path or self.title or "untitled text"

    def page_at(self, offset: int) -> int | None:
        return bisect_right(self.page_starts, offset) or None
