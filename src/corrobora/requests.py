"""A claim or an article, as a caller hands it in."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from corrobora.documents import Document
from corrobora.errors import InputError, UsageError

MAX_CLAIM_CHARACTERS = 2_000


def require_one_article(article: object, text: str | None) -> None:
    if (article is None) == (text is None):
        raise UsageError("Give either an article's path or URL, or its words as text=.")


def is_web_address(name: object) -> bool:
    return isinstance(name, str) and name.lower().startswith(("http://", "https://"))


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
class Sampling:
    """For an LLM's answer: other answers to the same prompt, or the prompt to draw them with."""

    samples: Sequence[str] = ()
    prompt: str | None = None

    def __post_init__(self) -> None:
        texts = [*self.samples, *([] if self.prompt is None else [self.prompt])]
        if not all(isinstance(text, str) for text in texts):
            raise InputError("A sample or a prompt must be the text itself, as a string.")
        if self.samples and self.prompt is not None:
            raise UsageError("Give either samples, or a prompt to draw them with.")
        if not any(map(str.strip, texts)):
            raise InputError(
                "There is no sample with any text." if self.prompt is None else "The prompt is empty."
            )


@dataclass(frozen=True)
class ArticleRequest:
    article: str | Path | Document
    """A URL, a path, or what was already read."""
    date: dt.date | None = None
    """Overrides the article's own date."""
    images: Sequence[Path] = ()
    """Pictures that go with it."""
    sampling: Sampling | None = None

    @property
    def url(self) -> str | None:
        return str(self.article) if is_web_address(self.article) else None
