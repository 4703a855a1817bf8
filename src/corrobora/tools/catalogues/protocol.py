"""What every catalogue offers."""

from typing import Protocol

from corrobora.logic.references import Reference, Work

HITS = 8


class Catalogue(Protocol):
    """No works is an answer. A failure raises `ServiceError`."""

    label: str

    async def fetch(self, reference: Reference) -> list[Work]:
        """The record that the reference's DOI or arXiv id names."""

    async def search(self, reference: Reference) -> list[Work]:
        """Records that may have its title. Even an invented title gets hits."""
