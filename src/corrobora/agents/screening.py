"""Which sources may be evidence for an article, and which of them the user trusts."""

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

from corrobora.documents import Document
from corrobora.logic.copies import CopyDetector
from corrobora.logic.mentions import Terms, terms_of
from corrobora.logic.segments import segment
from corrobora.logic.voice import is_satire
from corrobora.tools.index import Indexed

# Their articles seldom say so themselves.
_SATIRE_SITES = [
    "babylonbee.com",
    "betootaadvocate.com",
    "chaser.com.au",
    "clickhole.com",
    "duffelblog.com",
    "newsthump.com",
    "newyorker.com/humor",
    "reductress.com",
    "thebeaverton.com",
    "thedailymash.co.uk",
    "thehardtimes.net",
    "theonion.com",
    "theshovel.com.au",
    "waterfordwhispersnews.com",
]


class Barred(Enum):
    EXCLUDED = "it is excluded in the settings"
    COPY = "it is the article itself or a copy of it"
    SATIRE = "it is satire or fiction"


class Screen:
    """Looks at each source once, however many claims find it."""

    def __init__(self, trust: Sequence[str], exclude: Sequence[str], article: Document | None = None) -> None:
        self._trust, self._exclude, self.article = trust, exclude, article
        self._copies = CopyDetector(article.text) if article else None
        self.article_terms = terms_of(f"{article.title or ''} {article.text}") if article else None
        self._seen: dict[str, Barred | None] = {}

    def bars(self, source: Indexed) -> Barred | None:
        if source.key not in self._seen:
            self._seen[source.key] = self._reason(source.document)
        return self._seen[source.key]

    def article_sentences(self, name: Terms) -> Iterator[str]:
        """The article's sentences that have the whole name."""
        return (sentence for sentence, words in self._sentences if name <= words)

    @cached_property
    def _sentences(self) -> list[tuple[str, Terms]]:
        pieces = segment(self.article.text) if self.article else ()
        return [(piece.plain, terms_of(piece.plain)) for piece in pieces if piece.kind == "sentence"]

    def trusts(self, document: Document) -> bool:
        return any(is_under(document, place) for place in self._trust)

    def _reason(self, document: Document) -> Barred | None:
        if any(is_under(document, place) for place in self._exclude):
            return Barred.EXCLUDED
        is_its_page = self.article is not None and same_page(document.url, self.article.url)
        if is_its_page or (self._copies and self._copies.is_copy(document.text)):
            return Barred.COPY
        is_famous_for_it = _is_on(document.url, _SATIRE_SITES) and not self.trusts(document)
        return Barred.SATIRE if is_famous_for_it or is_satire(document) else None


def is_under(document: Document, place: str) -> bool:
    """`place` is a file, a folder, or a domain (its subdomains too) with an optional path."""
    return bool(document.path and is_in_folder(Path(document.path), place)) or _is_on(document.url, [place])


def _is_on(url: str | None, sites: Sequence[str]) -> bool:
    if not url:
        return False
    host, path, _ = _address(url)
    return any(
        domain and f".{host}".endswith(f".{domain}") and f"{path}/".startswith(f"{folder}/")
        for domain, folder, _ in map(_address, sites)
    )


def is_in_folder(path: Path, place: str) -> bool:
    return path.resolve().is_relative_to(Path(place).expanduser().resolve())


def same_page(url: str | None, other: str | None) -> bool:
    return url is not None and other is not None and _address(url) == _address(other)


def _address(url: str) -> tuple[str, str, str]:
    try:
        parts = urlsplit(url if "://" in url else f"//{url}")
    except ValueError:
        return "", url, ""
    host = (parts.hostname or "").removeprefix("*.").removeprefix("www.").strip(".")
    return host, parts.path.rstrip("/"), parts.query
