"""Brave Search."""

from typing import Any

from pydantic import BaseModel

from corrobora.tools.web.failures import LockedOutError
from corrobora.tools.web.http import Reply
from corrobora.tools.web.pacing import Rate
from corrobora.tools.web.providers.protocol import Hits, required
from corrobora.tools.web.query import Query, wording
from corrobora.tools.web.services import JsonClient, Services, field


class _Result(BaseModel):
    url: str | None = None


class _Results(BaseModel):
    results: list[_Result] = []


class _BraveReply(BaseModel):
    web: _Results | None = None


class Brave:
    label = "Brave Search"

    def __init__(self, services: Services) -> None:
        self._url = services.settings.brave_url
        keys = {"X-Subscription-Token": required(services.settings.brave_key, "brave_key")}
        self._client = JsonClient(services, Rate(1, 1.0), _diagnose, keys)

    async def search(self, query: Query) -> Hits:
        # The spelling check would "correct" names.
        params = {"q": wording(query), "result_filter": "web", "spellcheck": "false"}
        reply = await self._client.get(self._url, _BraveReply, params)
        return Hits(urls=[result.url for result in (reply.web or _Results()).results if result.url])


def _diagnose(reply: Reply, data: dict[str, Any]) -> None:
    code = field(data, "error", "code")
    if code in ("SUBSCRIPTION_TOKEN_INVALID", "OPTION_NOT_IN_PLAN") or reply.status in (401, 403):
        raise LockedOutError(f"it refused the key in search.brave_key ({code or reply.status_line})")
    if code == "QUOTA_LIMITED" or reply.status == 402:
        raise LockedOutError("the quota of the key in search.brave_key is spent")
