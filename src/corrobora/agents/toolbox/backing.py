"""For tools that find documents of their own."""

from collections.abc import Sequence
from dataclasses import replace

from corrobora.agents.decide import Decision
from corrobora.agents.inquiry import Inquiry, Places
from corrobora.documents import Document
from corrobora.settings import Settings


def uses_web(settings: Settings) -> bool:
    """For an article. Where the settings name no place to look, it can only have come from the web."""
    return not settings.sources if settings.web is None else settings.web


async def judged_against(statement: str, documents: Sequence[Document], inquiry: Inquiry) -> Decision:
    """As any claim is judged, but with these documents only."""
    part = replace(inquiry.part(statement), places=Places(documents=documents))
    await part.judge(await part.retrieve(None))
    return part.decide()
