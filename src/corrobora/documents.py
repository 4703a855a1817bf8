"""What readers produce: articles and sources, in one shape."""

import base64
import datetime as dt
from bisect import bisect_right

from pydantic import BaseModel, ConfigDict, Field

Span = tuple[int, int]
"""Start and end of a slice of a text, in Python string offsets."""


class Link(BaseModel):
    model_config = ConfigDict(frozen=True)

    span: Span
    url: str


class Picture(BaseModel):
    """A picture that a text shows. It carries its own content, so that another machine can check it."""

    model_config = ConfigDict(frozen=True)

    address: str
    """A web address, or a file's path as the text or the user wrote it."""
    caption: str = ""
    span: Span | None = None
    """Where the text has the picture or its caption."""
    content: str = Field("", repr=False)
    """In Base64. Empty for a picture on the web, and for a file that was not read."""
    problem: str | None = None
    """Why the file was not read."""
    is_given: bool = False
    """The user named it, rather than the text."""

    @property
    def data(self) -> bytes:
        return base64.b64decode(self.content)

    @property
    def is_on_web(self) -> bool:
        return self.address.lower().startswith(("http://", "https://"))

    def holding(self, data: bytes) -> "Picture":
        return self.model_copy(update={"content": base64.b64encode(data).decode()})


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
    pictures: tuple[Picture, ...] = ()
    page_starts: tuple[int, ...] = ()
    warnings: tuple[str, ...] = ()
    """What a reader should know of this document, such as hidden text that was left out."""

    @property
    def name(self) -> str:
        return self.url or self.path or self.title or "untitled text"

    def page_at(self, offset: int) -> int | None:
        return bisect_right(self.page_starts, offset) or None
