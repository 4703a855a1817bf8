"""A work as a text cites it, and as a catalogue records it."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from corrobora.documents import Span

_NAMED = 3


@dataclass(frozen=True)
class Reference:
    span: Span
    wording: str
    """All that the text says of the work, also what was not parsed."""
    title: str | None = None
    authors: tuple[str, ...] = ()
    et_al: bool = False
    year: int | None = None
    doi: str | None = None
    arxiv: str | None = None
    url: str | None = None
    is_entry: bool = False
    """In a reference list or a note, rather than in a sentence."""
    label: str | None = None
    """What the text cites an entry by: its number, or its note's name."""

    @property
    def identifier(self) -> str | None:
        return f"doi:{self.doi}" if self.doi else f"arXiv:{self.arxiv}" if self.arxiv else None

    def __str__(self) -> str:
        names = ", ".join(self.authors) + " et al." * self.et_al
        year = f"({self.year})" if self.year else None
        parts = [self.title and f"“{self.title}”", names and f"by {names}", year]
        return " ".join(filter(None, [*parts, self.identifier or (None if self.title else self.url)]))


class Author(BaseModel, frozen=True):
    name: str
    family: str = ""
    """Empty where the catalogue does not part it from the given names."""


class Work(BaseModel, frozen=True):
    catalogue: str
    url: str
    title: str
    authors: tuple[Author, ...] = ()
    years: tuple[int, ...] = ()
    """Online and in print, or of each version."""
    kind: Literal["article", "preprint", "other"] = "other"
    """Books, chapters and reports are "other": they come in editions."""
    venue: str = ""
    doi: str | None = None
    arxiv: str | None = None
    abstract: str = ""
    times_cited: int = 0
    retraction: str | None = None
    """What the catalogue says of it."""

    @property
    def byline(self) -> str:
        names = [author.name for author in self.authors]
        return ", ".join(names[:_NAMED]) + " et al." * (len(names) > _NAMED)

    def __str__(self) -> str:
        year = f"({'/'.join(map(str, sorted(set(self.years))))})" if self.years else ""
        cited = " ".join(filter(None, [f"“{self.title}”", self.byline and f"by {self.byline}", year]))
        return ", ".join(filter(None, [cited, self.venue]))
