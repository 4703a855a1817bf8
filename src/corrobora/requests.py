"""A claim or an article, as a caller hands it in."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from corrobora.documents import Document
from corrobora.errors import InputError

MAX_CLAIM_CHARACTERS = 2_000


@dataclass(frozen=True)
class ClaimRequest:
    claim: str
    date: dt.date | None = None
    """When the claim was made."""
    evidence: Sequence[Document] | None = None
    """When given, the only evidence used."""

    def __post_init__(self) -> None:
        if not isinstance(self.claim, str):
            raise InputError(f"A claim must be text, not {type(self.claim).__name__}.")
        if not self.claim.strip():
            raise InputError("The claim is empty.")
        if len(self.claim) > MAX_CLAIM_CHARACTERS:
            raise InputError(
                f"The claim has {len(self.claim):,} characters, and the limit is {MAX_CLAIM_CHARACTERS:,}. "
                "Check a longer text as an article."
            )


@dataclass(frozen=True)
class ArticleRequest:
    article: str | Path | Document
    """A URL, a path, or what was already read."""
    date: dt.date | None = None
    """Overrides the article's own date."""
    images: Sequence[Path] = ()
    """Pictures that go with it."""

    @property
    def url(self) -> str | None:
        is_url = isinstance(self.article, str) and self.article.lower().startswith(("http://", "https://"))
        return str(self.article) if is_url else None
