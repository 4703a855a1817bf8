"""Let an LLM reword a search, once the claim as it stands has settled nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from corrobora.agents.readings import Reading
from corrobora.agents.rewrite import Rewriter
from corrobora.budget import note
from corrobora.errors import CheckError
from corrobora.logic.mentions import terms_of
from corrobora.models.llm import LLM
from corrobora.prompts.rewrite import REWRITE, UnsettledClaim
from corrobora.tools.web.query import Query, plain_words

_KEYWORDS = 6


@dataclass(frozen=True)
class LLMRewriter:
    llm: LLM
    local: Rewriter

    async def rewrite(self, claim: str, tried: Sequence[str], readings: Sequence[Reading]) -> Query:
        local = await self.local.rewrite(claim, tried, readings)
        if not tried:
            return local
        try:
            search = await self.llm.ask(REWRITE, UnsettledClaim(claim=claim, tried=list(tried)))
        except CheckError as error:
            note(f"Some searches were worded without the LLM. {error}")
            return local
        question = plain_words(search.question)
        if not terms_of(question) & terms_of(claim) or question in map(plain_words, tried):
            return local
        keywords = tuple(filter(None, map(plain_words, search.keywords[:_KEYWORDS])))
        return Query(question, keywords or local.keywords)
