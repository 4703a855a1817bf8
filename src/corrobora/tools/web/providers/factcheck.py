"""Earlier fact-checks, from Google Fact Check Tools."""

import datetime as dt
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic import BaseModel

from corrobora.documents import Document
from corrobora.tools.web.failures import LockedOutError
from corrobora.tools.web.http import Reply
from corrobora.tools.web.pacing import Rate
from corrobora.tools.web.providers.protocol import Hits, required
from corrobora.tools.web.query import Query, keyword_tries
from corrobora.tools.web.services import JsonClient, Services, field


class _Review(BaseModel):
    url: str = ""
    title: str = ""
    reviewDate: str = ""
    textualRating: str = ""

    def date(self) -> dt.date | None:
        with suppress(ValueError):
            return dt.date.fromisoformat(self.reviewDate[:10])
        return None


class _Claim(BaseModel):
    text: str = ""
    claimReview: list[_Review] = []

    def documents(self) -> Iterator[Document]:
        for review in self.claimReview:
            claim, rating, title = (
                " ".join(text.split()) for text in (self.text, review.textualRating, review.title)
            )
            # Without its rating, a debunked claim would read as a statement of fact.
            if claim and rating and review.url.startswith(("http://", "https://")):
                # The title stays out of the text: it may repeat the claim, and would read as asserting it.
                text = f"Claim: {claim}\nRating: {rating.rstrip('.')}."
                yield Document(text=text, title=title or None, url=review.url, date=review.date())


class _FactCheckReply(BaseModel):
    claims: list[_Claim] = []


class FactCheck:
    label = "Google Fact Check Tools"

    def __init__(self, services: Services) -> None:
        self._settings = services.settings
        keys = {"X-Goog-Api-Key": required(self._settings.factcheck_key, "factcheck_key")}
        self._client = JsonClient(services, Rate(2, 1.0), _diagnose, keys)

    async def search(self, query: Query) -> Hits:
        for words in keyword_tries(query):
            params: dict[str, str | int] = {"query": words, "pageSize": self._settings.results}
            reply = await self._client.get(self._settings.factcheck_url, _FactCheckReply, params)
            if documents := [document for claim in reply.claims for document in claim.documents()]:
                return Hits(documents=documents)
        return Hits()


def _diagnose(reply: Reply, data: dict[str, Any]) -> None:
    message = field(data, "error", "message")
    if reply.status in (401, 403) or (reply.status == 400 and "API key" in message):
        raise LockedOutError(f"it refused the key in search.factcheck_key ({message or reply.status_line})")
