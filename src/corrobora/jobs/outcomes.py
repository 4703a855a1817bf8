"""What a job gives back."""

from pydantic import BaseModel, JsonValue

from corrobora.results import ClaimResult, Report


class Outcome(BaseModel):
    """Of one article or one listed claim. Exactly one of `report`, `claim` and `error` is set."""

    name: str
    """The file or URL that was submitted."""
    report: Report | None = None
    claim: ClaimResult | None = None
    id: JsonValue = None
    """The `id` of the claim's row."""
    error: str | None = None
    missed_sources: list[str] = []
    """Files that may hold evidence and could not be read."""

    @property
    def claims(self) -> list[ClaimResult]:
        return self.report.claims if self.report else [self.claim] if self.claim else []

    @property
    def failure(self) -> str | None:
        """Why it, or the first of its claims that failed, could not be checked."""
        return self.error or next((claim.error for claim in self.claims if has_failed(claim)), None)


def has_failed(result: ClaimResult) -> bool:
    return result.verdict is None and result.error is not None
