"""What every search provider offers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from corrobora.documents import Document
from corrobora.errors import ServiceError, UsageError
from corrobora.tools.web.query import Query

T = TypeVar("T")


@dataclass(frozen=True)
class Hits:
    """There is no place for snippets: they are cut and spliced, so they are never evidence."""

    urls: Sequence[str] = ()
    """Pages to read, best first."""
    documents: Sequence[Document] = ()
    """Texts that the provider itself is the source of."""
    notes: Sequence[str] = ()
    failure: ServiceError | None = None
    """Why the documents are incomplete."""


class Provider(Protocol):
    label: str

    async def search(self, query: Query) -> Hits:
        """Empty hits are a true empty answer; a failure raises ServiceError."""
        ...


def required(value: T | None, setting: str) -> T:
    if value is None:
        raise UsageError(
            f"a provider in search.providers needs the setting search.{setting} "
            f"(or CORROBORA_SEARCH__{setting.upper()})"
        )
    return value
