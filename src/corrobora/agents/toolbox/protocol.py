"""What a tool must do to take part in a check."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from corrobora.agents.decide import Decision
from corrobora.agents.inquiry import Inquiry
from corrobora.documents import Document, Span
from corrobora.results import Claim, Evidence, Source, Stance


@dataclass(frozen=True)
class Additions:
    """What a tool finds in an article."""

    claims: Sequence[Claim] = ()
    """Each with `tool` set to the tool's name. Skipped segments inside their spans are skipped no more."""
    replaced: Sequence[Span] = ()
    """Ordinary claims inside these spans are dropped: a search could say nothing of them."""
    spares: Callable[[Claim], bool] | None = None
    """Picks those of them that stay all the same."""


class Tool(Protocol):
    """A claim may be checked in another process than the one that found it.

    So `check` has only the claim (its text, span and links) and the article, and parses them again.
    """

    name: str

    async def find(self, article: Document) -> Additions:
        """Never raises for bad input: the part that is bad becomes a claim whose check fails."""

    async def check(self, inquiry: Inquiry) -> Decision | None:
        """None leaves the claim to the next tool, and then to the search. A failure raises `CheckError`.

        A tool is asked about its own claims and about those that name no tool, so it must decline
        quickly. `inquiry.screen.article` is the article, or None for a bare claim.
        """

    async def aclose(self) -> None: ...


def working(text: str, stance: Stance, title: str) -> Evidence:
    """A tool's working as evidence that a reader can repeat."""
    return Evidence(quote=text, stance=stance, source=Source(title=title))
