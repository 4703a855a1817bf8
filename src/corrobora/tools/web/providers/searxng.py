"""A SearXNG instance that the user names."""

from typing import Any

from pydantic import BaseModel

from corrobora.tools.web.failures import BusyError, LockedOutError
from corrobora.tools.web.http import Reply
from corrobora.tools.web.pacing import Rate
from corrobora.tools.web.providers.protocol import Hits, required
from corrobora.tools.web.query import Query, wording
from corrobora.tools.web.services import JsonClient, Services, field


class _Result(BaseModel):
    url: str | None = None


class _SearXNGReply(BaseModel):
    results: list[_Result]


class SearXNG:
    label = "SearXNG"

    def __init__(self, services: Services) -> None:
        self._url = required(services.settings.searxng_url, "searxng_url").rstrip("/") + "/search"
        self._client = JsonClient(services, Rate(1, 1.0), _diagnose)

    async def search(self, query: Query) -> Hits:
        params = {"q": wording(query), "format": "json", "categories": "general"}
        reply = await self._client.get(self._url, _SearXNGReply, params)
        return Hits(urls=[result.url for result in reply.results if result.url])


def _diagnose(reply: Reply, data: dict[str, Any]) -> None:
    if reply.status == 403:
        raise LockedOutError("JSON is off; its operator must add json to search.formats in settings.yml")
    if data.get("unresponsive_engines") and not data.get("results"):
        raise BusyError(f"its engines did not answer: {field(data, 'unresponsive_engines')}")
