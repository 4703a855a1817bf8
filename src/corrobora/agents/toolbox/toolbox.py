"""Hand articles and claims to the tools."""

import asyncio
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import accumulate

from corrobora.agents.decide import Decision
from corrobora.agents.extract import Extraction
from corrobora.agents.inquiry import Inquiry
from corrobora.agents.toolbox.arithmetic import ArithmeticTool
from corrobora.agents.toolbox.citations import CitationTool
from corrobora.agents.toolbox.code import CodeTool
from corrobora.agents.toolbox.pictures import PictureTool
from corrobora.agents.toolbox.protocol import Additions, Tool
from corrobora.budget import note
from corrobora.documents import Document, Span
from corrobora.errors import UsageError
from corrobora.models import Models
from corrobora.models.llm import LLM
from corrobora.results import Claim
from corrobora.settings import Settings


class Toolbox:
    def __init__(self, settings: Settings, models: Models, llm: LLM | None = None) -> None:
        self._tools: list[Tool] = [
            CodeTool(llm),
            ArithmeticTool(),
            CitationTool(settings),
            PictureTool(settings, models, llm),
        ]

    async def extend(self, article: Document, found: Extraction) -> Extraction:
        """The extraction with the tools' own claims, in the article's order."""
        additions = await asyncio.gather(*(_find(tool, article) for tool in self._tools))
        added = [claim for one in additions for claim in one.claims]
        kept = found.claims
        for one in additions:
            kept = _not_replaced(kept, one)
        covered = [claim.span for claim in added if claim.span]
        is_claimed = _inside([*covered, *(span for one in additions for span in one.replaced)])
        return Extraction(
            sorted([*kept, *added], key=lambda claim: claim.span[0] if claim.span else len(article.text)),
            [one for one in found.skipped if not is_claimed(one.span)],
        )

    async def check(self, inquiry: Inquiry) -> Decision | None:
        """None when no tool settles the claim."""
        for tool in self._tools:
            if inquiry.claim.tool in (None, tool.name) and (decision := await tool.check(inquiry)):
                return replace(decision, tool=tool.name)
        return None

    async def aclose(self) -> None:
        for tool in self._tools:
            await tool.aclose()


async def _find(tool: Tool, article: Document) -> Additions:
    try:
        return await tool.find(article)
    except UsageError:
        raise
    except Exception as error:  # One tool that trips must not cost the user the rest of the check.
        note(f"The {tool.name} tool failed on this article and checked nothing: {error!r}")
        return Additions()


def _not_replaced(claims: list[Claim], additions: Additions) -> list[Claim]:
    is_replaced, spares = _inside(additions.replaced), additions.spares
    return [
        claim
        for claim in claims
        if not (claim.span and is_replaced(claim.span)) or (spares and spares(claim))
    ]


def _inside(spans: Iterable[Span]) -> Callable[[Span], bool]:
    ordered = sorted(spans)
    starts = [start for start, _ in ordered]
    furthest = [-1, *accumulate((end for _, end in ordered), max)]
    return lambda span: span[1] <= furthest[bisect_right(starts, span[0])]
