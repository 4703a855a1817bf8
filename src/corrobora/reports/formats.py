"""What every format offers."""

from typing import Protocol

from corrobora.results import ClaimResult, Report


class Format(Protocol):
    """Each method gives whole lines, so that results can be written one after another."""

    def report(self, report: Report) -> str: ...

    def claim(self, result: ClaimResult, row_id: object = None) -> str: ...

    def failure(self, name: str, error: str) -> str:
        """Stands where the report on the input `name` would."""
